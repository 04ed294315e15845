"""The largest table that is read. Each limit is checked before the memory for it is taken."""

from wizard.errors import WizardError

MAX_ROWS = 5_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 100_000_000
MAX_BYTES = 2_000_000_000
MAX_LINE_BYTES = 4_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_SHEET_CELLS = 20_000_000
MAX_LEVELS = 1_000
MAX_OPTIONS = 200  # of a list that is split, and bands of a number
MAX_SPREAD = 2_000  # columns that a long table is spread into


def check_shape(rows: int, columns: int, cells: int = MAX_CELLS) -> None:
    if rows > MAX_ROWS:
        raise WizardError("reading.too_many_rows", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise WizardError("reading.too_many_columns", columns=columns, limit=MAX_COLUMNS)
    if rows * columns > cells:
        raise WizardError("reading.too_many_cells", rows=rows, columns=columns, limit=cells)
