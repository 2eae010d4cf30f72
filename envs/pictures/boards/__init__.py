"""Each game's board, drawn as SVG."""
