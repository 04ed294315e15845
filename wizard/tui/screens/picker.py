"""The file picker, in the present language."""

from textual_fspicker import FileOpen, Filters

from wizard.data.options import SUFFIXES
from wizard.tui.look import Look


def picker(look: Look, suffixes: tuple[str, ...] = SUFFIXES) -> FileOpen:
    filters = Filters(
        (
            look("data_files") if suffixes is SUFFIXES else " ".join(suffixes),
            lambda path: path.suffix.lower() in suffixes,
        ),
        (look("all_files"), lambda path: True),
    )
    dialog = FileOpen(
        title=look("picker_title"),
        open_button=look("picker_open"),
        cancel_button=look("key_cancel"),
        filters=filters,
        double_click_directories=False,
    )
    dialog.ERROR_PERMISSION_ERROR = look("picker_denied")
    dialog.ERROR_A_FILE_MUST_BE_CHOSEN = dialog.ERROR_A_FILE_MUST_EXIST = look("picker_no_file")
    return dialog
