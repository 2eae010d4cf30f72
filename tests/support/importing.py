"""Importing text as if it were files."""

from list_samples import SYSTEM

from voidmind.scenarios.imports.batch import ImportBatch, Upload
from voidmind.scenarios.imports.importing import import_files, read_upload


def upload(content, name="file"):
    return Upload(name, content.encode() if isinstance(content, str) else content)


def imported(content, *others):
    """What one file gives, as plain data, once it has been checked as a library."""
    uploads = [upload(each) for each in (content, *others, SYSTEM)]
    import_files(uploads)
    return read_upload(uploads[0], ImportBatch(uploads))


def by_name(entries):
    return {each["name"]: each for each in entries}


def told(data):
    return "\n".join(data["notes"])
