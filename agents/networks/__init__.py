"""Trained networks, which play without torch: `policy` alone, and `commander` with search."""
