"""The commands that run without the terminal UI. Each gives its exit code."""

from argparse import Namespace
from functools import partial
from pathlib import Path

from wizard.analysis.walk import Walk
from wizard.cli import flow_commands
from wizard.cli.interactive import has_terminal, show
from wizard.cli.printing import announce, announce_step, print_blocks, print_json, print_summary, tell
from wizard.data.options import ReadOptions
from wizard.data.read.files import read_alike, read_table
from wizard.data.table import Table
from wizard.errors import WizardError
from wizard.examples import EXAMPLES, example_file
from wizard.locales import Language, Message, say
from wizard.log.diff import compare
from wizard.log.model_file import read_predictor, stored_table
from wizard.log.reader import Log, read_log
from wizard.log.replay import changed_versions
from wizard.log.sources import changed, open_source, own_copy
from wizard.report import export as exporting
from wizard.report.assignments import added_columns, write_csv
from wizard.report.folder import free_name, saved_language, whole
from wizard.report.inspection import inspection, inspection_blocks
from wizard.report.result import result_of
from wizard.report.tampering import edited_files
from wizard.report.views import cards, sections
from wizard.report.views.notices import notices
from wizard.report.views.writer import writer_for
from wizard.session import Session, begin, default_folder, free_folder, open_table, preparing
from wizard.tui.launch import Launch

DIFFERS = 1


def run(arguments: Namespace) -> int:
    settings = {"variables": arguments.vars, "method": arguments.method, "k": arguments.k}
    settings = {name: value for name, value in settings.items() if value is not None} | dict(arguments.set)
    if arguments.demo is not None:
        name = arguments.demo or next(iter(EXAMPLES))
        arguments.file, settings = example_file(name, arguments.lang), EXAMPLES[name] | settings
    if arguments.file is None:
        raise WizardError("cli.no_file")
    table = open_table(arguments.file, _options(arguments), arguments.answers)
    given = (arguments.weights, arguments.weight_kind, arguments.seed, arguments.answers, arguments.flow)
    session = begin(
        table,
        settings,
        dict(arguments.type),
        *given,
        preparing(table, arguments.where, arguments.per, arguments.transpose),
    )
    session.keep_in(arguments.out or default_folder(table))
    return _complete(session, arguments.lang)


def resume(arguments: Namespace) -> int:
    log = read_log(arguments.log)
    if has_terminal() and not arguments.defaults:
        return show(Launch(arguments.lang, file=arguments.data, out=arguments.out, resume=log.path))
    session, differs = _replayed(log, arguments)
    if arguments.out or session.folder is None:
        session.keep_in(arguments.out or free_folder(log.path.resolve().parent))
    return _complete(session, arguments.lang) or DIFFERS * differs


def replay(arguments: Namespace) -> int:
    log = read_log(arguments.log)
    session, differs = _replayed(log, arguments)
    edited = [] if differs else list(edited_files(log, session.walk))
    for line in edited:
        print(line.text(arguments.lang))
    if differs or edited:
        return DIFFERS
    verdict = "same_unfinished" if not log.end else "same_elsewhere" if changed_versions(log) else "same"
    print(say(f"cli.{verdict}", arguments.lang, steps=len(log.records)))
    return 0


def diff(arguments: Namespace) -> int:
    print(f"A: {arguments.log}\nB: {arguments.other}")
    for line in compare(read_log(arguments.log), read_log(arguments.other)):
        print(line.text(arguments.lang))
    return 0


def inspect(arguments: Namespace) -> int:
    found = inspection(_table(arguments), arguments.lang)
    if arguments.json:
        print_json(found)
    else:
        print_blocks(inspection_blocks(found, arguments.lang))
    return 0


def predict(arguments: Namespace) -> int:
    out: Path | None = arguments.out
    if out is None or out.exists():
        raise WizardError("cli.needs_new_csv")
    predictor = read_predictor(arguments.dir)
    table = read_alike(arguments.file, _options(arguments), predictor.recipe.reading)
    assignment, cases, said = predictor.apply(table, partial(stored_table, arguments.dir, predictor), arguments.lift)
    assignment, table = assignment.of_rows(cases), cases.output
    for notice in (*table.notices, *said):
        tell(notice.text(arguments.lang))
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with whole(out) as path, path.open("wb") as file:
            write_csv(file, table, added_columns(assignment, table.cells.index, arguments.lang))
    except OSError as error:
        raise WizardError("session.unwritable", folder=str(out), reason=error.strerror) from None
    print(say("cli.predicted", arguments.lang, placed=len(assignment.rows), rows=table.n_rows, path=str(out)))
    return 0


def export(arguments: Namespace) -> int:
    out = arguments.out or free_name(arguments.dir / exporting.FILE_NAMES[arguments.to])
    exporting.check_request(arguments.to, out, arguments.template)  # before the wait for the replay
    language = arguments.given_lang or saved_language(arguments.dir) or arguments.lang
    exporting.export(_finished(arguments), arguments.to, out, language, arguments.template)
    print(say("cli.exported", arguments.lang, path=str(out)))
    return 0


def why(arguments: Namespace) -> int:
    state = _finished(arguments).state
    if not state.result:
        raise WizardError("session.no_clusters")
    print(*cards.why(state, arguments.row, writer_for(state, arguments.lang)), sep="\n")
    return 0


def _finished(arguments: Namespace) -> Walk:
    log = read_log(arguments.dir)
    if not log.end:
        raise WizardError("cli.not_finished", folder=str(arguments.dir))
    table = open_source(log, arguments.data)
    session, differences = Session.resume(log, own_copy(log) if changed(log, table) else table)
    if differences or not session.walk.finished:
        raise WizardError("cli.not_reproduced", folder=str(arguments.dir)).with_details(differences)
    return session.walk


def varclus(arguments: Namespace) -> int:
    limits = {name: getattr(arguments, name) for name in ("maxeigen", "proportion", "maxclusters")}
    return _analysis_alone(arguments, {"goal": "variables", "variables": arguments.vars, **limits})


def piecewise(arguments: Namespace) -> int:
    bends = {"knots": ",".join(arguments.knot) or None, "knot_count": arguments.knots}
    return _analysis_alone(
        arguments, {"goal": "regression", "regression_y": arguments.y, "regression_x": arguments.x, **bends}
    )


def _analysis_alone(arguments: Namespace, settings: dict[str, object]) -> int:
    session = begin(_table(arguments), settings, weights=arguments.weights)
    if arguments.out:
        session.keep_in(arguments.out)
        session.complete(arguments.lang)
    else:
        session.finish()
    if arguments.json:
        print_json(result_of(session.walk, arguments.lang))
    else:
        _print_result(session, arguments.lang)
    return 0


def _table(arguments: Namespace) -> Table:
    return read_table(arguments.file, _options(arguments))


def _options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(**{name: getattr(arguments, name) for name in ReadOptions.__struct_fields__})


def _replayed(log: Log, arguments: Namespace) -> tuple[Session, bool]:
    language, table = arguments.lang, open_source(log, arguments.data)
    if table.path is None:
        tell(say("cli.using_copy", language, name=table.name))
    for line in changed_versions(log):
        print(line.text(language))
    session, differences = Session.resume(log, table, partial(announce_step, language=language))
    for difference in differences:
        print(difference.text(language))
    return session, bool(differences)


def _complete(session: Session, language: Language) -> int:
    session.remember()
    try:
        session.complete(
            language, partial(announce_step, language=language), lambda: announce(say("cli.writing", language))
        )
    except KeyboardInterrupt:
        tell(say("cli.interrupted", language, folder=str(session.folder)))
        raise
    except WizardError as error:
        if session.walk.finished:
            error.with_details([Message("cli.save_elsewhere", folder=str(session.folder))])
        raise
    _print_result(session, language)
    return 0


def _print_result(session: Session, language: Language) -> None:
    state = session.walk.state
    answer, w = sections.answer_name(state), writer_for(state, language, shared=True)
    blocks = sections.section(answer, state, language, shared=True).blocks if answer else []
    saved = say("cli.saved", language, report=str(session.folder / "report.html")) if session.folder else ""
    if saved and state.result:
        tell(say("session.holds_data", language))
    print_summary(blocks, [w.text(notice) for notice in notices(session.walk)], saved, language)


COMMANDS = {
    "run": run,
    "inspect": inspect,
    "replay": replay,
    "resume": resume,
    "diff": diff,
    "predict": predict,
    "export": export,
    "why": why,
    "flow": flow_commands.flow,
    "varclus": varclus,
    "piecewise": piecewise,
}
