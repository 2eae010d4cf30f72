"""Making libraries from other programs' files. `importing.py` says which reader takes which."""
