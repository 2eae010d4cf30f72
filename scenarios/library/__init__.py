"""Libraries: files of classes, weapons, ships, units, officers and house rules, used by name."""

from .bundles import Bundle, bundle_from, bundle_of, with_piece
from .finding import library_folder, library_named, read_library
from .merging import merged
from .reading import UserLibrary, is_library

__all__ = [
    "Bundle", "UserLibrary", "bundle_from", "bundle_of", "is_library", "library_folder",
    "library_named", "merged", "read_library", "with_piece",
]  # fmt: skip
