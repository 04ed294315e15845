"""Finding the table that a log was made from, after the folder may have moved."""

from dataclasses import replace
from pathlib import Path

from wizard.data.read.files import read_table
from wizard.data.table import Table
from wizard.errors import WizardError
from wizard.log.reader import Log

COPY_NAME = "data.parquet"


def open_source(log: Log, given: Path | None = None) -> Table:
    """The file given, or the original where it was or beside the log, or else the folder's own copy of its cells.

    The copy is also taken if the file is unchanged but is now read into other cells. It has no `path`.
    """
    source, folder = log.header.data, log.path.parent
    name = Path(source.name).name
    places = [folder / source.path, folder / name, folder.parent / name] if source.path else []
    original = given or next((path for path in places if _is_file(path)), None)
    if original is None:
        return own_copy(log)
    table = replace(read_table(original, source.options), given=source.given)
    if table.sha256 != source.sha256 or table.cells_digest == source.cells or not _is_file(folder / COPY_NAME):
        return table
    copy = own_copy(log)  # a log of format 1 has no digest of its cells, so the copy's stands for it
    return table if copy.cells_digest == table.cells_digest else copy


def own_copy(log: Log) -> Table:
    source, folder = log.header.data, log.path.parent
    if not _is_file(folder / COPY_NAME):
        raise WizardError("session.no_data", name=source.name)
    copy = read_table(folder / COPY_NAME)
    return replace(
        copy, name=source.name, path=None, file_digest=source.sha256, options=source.options, given=source.given
    )


def changed(log: Log, table: Table) -> bool:
    """By the file where there was one and it was found, and otherwise by the cells, if the log has their digest."""
    source = log.header.data
    if source.path and table.path:
        return table.sha256 != source.sha256
    return source.cells not in (None, table.cells_digest)


def same_table(log: Log, table: Table) -> bool:
    source = log.header.data
    return (table.sha256, table.options) == (source.sha256, source.options) or table.cells_digest == source.cells


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
