"""Takes the CSV files out of an upload, which may be a zip, within the limits on size."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from bot.leagues.csv.lines import Opener
from rules import Refused

MEGABYTE = 1_000_000
MOST_BYTES = 25 * MEGABYTE
MOST_UNPACKED = 50 * MEGABYTE
MOST_IN_A_ZIP = 50
_ZIP_ENTRY = b"PK\x01\x02"


def check_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise Refused(
            f"{name} is larger than {MOST_BYTES // MEGABYTE} MB, the limit. "
            f"A zip may unpack to {MOST_UNPACKED // MEGABYTE} MB."
        )


def unpack(name: str, data: bytes, notes: list[str]) -> list[tuple[str, Opener]]:
    """A file by itself, or the CSV files in a zip."""
    check_size(name, len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refused(f"{name} is a spreadsheet. Save it as CSV first.")
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return [(name, partial(io.BytesIO, data))]
    # Opening a zip reads its whole directory. A zip inside it may show its own entries too.
    if data.count(_ZIP_ENTRY) > MOST_IN_A_ZIP**2:
        raise _too_many_files(name)
    with _zip_errors(name):
        return _unzip(name, zipfile.ZipFile(io.BytesIO(data)), notes)


@contextmanager
def _zip_errors(name: str) -> Iterator[None]:
    try:
        yield
    except Refused:
        raise
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, OSError, EOFError, ValueError) as error:
        raise Refused(f"{name} is a damaged zip: {error}.") from error
    except RuntimeError as error:
        raise Refused(f"{name} needs a password, or is packed in a way that I cannot read.") from error


@contextmanager
def _opened(name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    with _zip_errors(name), archive.open(member) as file:
        yield file


def _too_many_files(name: str) -> Refused:
    return Refused(f"{name} holds more than {MOST_IN_A_ZIP} files, the limit.")


def _unzip(name: str, archive: zipfile.ZipFile, notes: list[str]) -> list[tuple[str, Opener]]:
    members = archive.infolist()
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        raise Refused(f"{name} is a spreadsheet. Save it as CSV first.")
    if len(members) > MOST_IN_A_ZIP:
        raise _too_many_files(name)
    if sum(member.file_size for member in members) > MOST_UNPACKED:
        raise Refused(f"{name} unpacks to more than {MOST_UNPACKED // MEGABYTE} MB, the limit.")
    files: list[tuple[str, Opener]] = []
    for member in members:
        path = PurePosixPath(member.filename.replace("\\", "/"))
        if member.is_dir() or path.name.startswith("."):
            continue
        if path.suffix.lower() not in (".csv", ".tsv"):
            notes.append(f"{path.name} was skipped, since it is not a CSV file.")
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python unpacks the other kinds whole, so a false size would not limit them.
            raise Refused(f"{name} is not packed in the ordinary way (deflate). Zip it again.")
        else:
            files.append((path.name, partial(_opened, name, archive, member)))
    if not files:
        raise Refused(f"{name} holds no CSV file.")
    return files
