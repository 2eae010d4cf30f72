"""Reading a zip within limits. Nothing is ever unpacked to disk."""

import io
import zipfile
import zlib

from ...rules.core import VoidmindError

MAX_MEMBERS = 1000
MAX_UNZIPPED_BYTES = 32 * 2**20  # of all the members together


def unzipped(raw: bytes, name: str, most: int | None = None) -> dict[str, bytes]:
    """Each member's content by its name, or only the first `most` bytes of each.

    Once all of it has been read here, any zip reader may open the bytes.
    """
    # Counted before zipfile builds a record for each.
    if raw.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise VoidmindError(f"{name}: is a zip of over {MAX_MEMBERS:,} files.")
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            members = [each for each in archive.infolist() if not each.is_dir()]
            if sum(each.file_size for each in members) > MAX_UNZIPPED_BYTES:
                raise VoidmindError(
                    f"{name}: is over the limit of {MAX_UNZIPPED_BYTES // 2**20} MB when unzipped."
                )
            return {each.filename: _content(archive, each, name, most) for each in members}
    except VoidmindError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError):
        raise VoidmindError(f"{name}: is a zip that is damaged or cut short.") from None


def _content(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, most: int | None
) -> bytes:
    if member.flag_bits & 1:
        raise VoidmindError(f"{name}: has a password. Save it again without one.")
    # With other methods, zipfile can't stop at a size.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise VoidmindError(f"{name}: is zipped by an unusual method. Unzip it, or save it again.")
    with archive.open(member) as file:
        # One that understates its size fails its CRC.
        return file.read(most or member.file_size + 1)
