import re
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from engines.core.distances import METRICS
from engines.follow_up import comparison, predictors
from engines.hierarchical.grow import HEIGHT_SCALES, LINKAGES
from engines.mixture.indicators.block import COVARIANCES
from engines.regression import piecewise
from engines.trust import agreement, projection
from tests.message_keys import uses
from wizard import locales
from wizard.analysis.fitted import Fitted
from wizard.analysis.methods import METHODS
from wizard.analysis.portrayal import Noun
from wizard.analysis.state import Finding
from wizard.analysis.traits import Way
from wizard.cli import parser
from wizard.data.infer import rules
from wizard.data.options import ReadOptions, Role, VariableType, WeightKind
from wizard.data.roles import families
from wizard.data.transforms import edits
from wizard.data.variable import Aside
from wizard.examples import EXAMPLES
from wizard.flow.schema import Trust
from wizard.flow.walk import Chooser
from wizard.locales import PLACEHOLDER, catalogue, fill
from wizard.report.views import follow_up, search, sections
from wizard.tui.answers import variables
from wizard.tui.screens import closing, preview, reading

FOLDER = Path(locales.__file__).parent
AREAS = sorted({path.stem for path in FOLDER.glob("*/*.yaml")})


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_keys_and_placeholders(area):
    english, japanese = catalogue("en", area), catalogue("ja", area)
    assert english.keys() == japanese.keys()
    for key, template in english.items():
        assert isinstance(key, str)
        assert dict(PLACEHOLDER.findall(template)).keys() == dict(PLACEHOLDER.findall(japanese[key])).keys(), key
        assert not re.search(r"\{\w", PLACEHOLDER.sub("", template + japanese[key])), key


KEYS = {f"{area}.{key}": template for area in AREAS for key, template in catalogue("en", area).items()}


def of_field(owner, name):
    return get_args(get_type_hints(owner)[name])


def spelt_in(path, pattern):
    return re.findall(pattern, (FOLDER.parents[1] / path).read_text(encoding="utf-8"))


TRUSTS, FINDINGS, MIXTURES = get_args(Trust), get_args(Finding), ("gmm", "lca", "mixed")
SWEEPS, AXES = ("high", "low", "yes", "no"), get_args(projection.Axes)
DEMOS = [name.replace("-", "_") for name in EXAMPLES]
COMMANDS = list(filter(None, parser.ARGUMENTS))
OPS = [edit.__struct_config__.tag for edit in get_args(edits.Edit)]
# What a key that is put together at run time can be. Where the source lists the values, they are taken from there.
DOMAINS = {
    "results.paper_{self.method}": MIXTURES,
    "results.paper_{state.finding}": FINDINGS,
    "results.paper_{encoded.weight_kind}": get_args(WeightKind),
    "results.paper_{kinds}": ["matrix", "continuous", "categorical", "data"],
    "results.section_{}": [*sections.OF_STATE, *sections.OF_WALK],
    "results.paper_covariance_{}": ["equal", "varying"],
    "results.shape_{}": [name.partition("_")[0] for name in COVARIANCES],
    "results.method_{}": [*METHODS, *get_args(agreement.Method)],
    "results.paper_k_{}": ["minimum", "elbow", "decreasing", "exhausted"],
    "results.linkage_{}": LINKAGES,
    "results.metric_{}": [*METRICS, "given"],
    "results.metric_{}_{}": [
        (name, how) for name in METRICS if name != "gower" for how in ("standardised", "raw", "evened", "hellinger")
    ],
    "results.convention_{}": ["distances", "squared_distances"],
    "results.height_{}": [*HEIGHT_SCALES.values(), "rms_distance"],
    "results.regression_{}": get_args(piecewise.Problem),
    "results.model_{}": get_args(piecewise.Model),
    "results.count_{}": get_args(Noun),
    "results.trait_all_{}": SWEEPS,
    "results.name_all_{}": SWEEPS,
    "results.head_{}": ["high", "low", "middling", "plain", "first", "last"],
    "results.name_{}": [way for way in (*get_args(Way), "first", "last") if "often" not in way],
    "results.line_{state.finding}": FINDINGS,
    "results.line_{state.verdict}": TRUSTS,
    "results.fitted_{}": of_field(Fitted, "source"),
    "results.axis_{}": AXES,
    "results.picture_{}": ["discriminant", "principal"],
    "results.effect_{}": follow_up.SIZES,
    "results.test_{}": of_field(comparison.Significance, "method"),
    "results.comparison_{}": get_args(comparison.Problem),
    "results.predictors_{}": get_args(predictors.Problem),
    "results.term_{}": get_args(predictors.TermProblem),
    "results.supports_{}": ["ccc", "psf", "pst2", "gap"],
    "results.curve_{}": ["ccc", "psf", "pst2"],
    "results.by_{}": get_args(Chooser),
    "results.trust_{}": TRUSTS,
    "results.covariance_{}": [*COVARIANCES, "robust"],
    "results.column_{}": [name for name, (heading, _) in search.FIGURES.items() if heading is None],
    "search.py: results.fit.fault": ["collapsed", "unconverged"],
    "trust.py: results.column_*known": ["posterior", "silhouette", "jaccard"],
    "deck.next_{}": TRUSTS,
    "report.found_{}": FINDINGS,
    "word.py: f'report.{kind}'": ["report.table", "report.figure"],
    "html.py: f'report.{key}'": [
        f"report.{key}" for key in spelt_in("wizard/report/templates/report.html", r'say\("(\w+)')
    ],
    "cli.command_{}": [*COMMANDS, "wizard"],
    "cli.out_{}": ["predict", "flow", "export"],
    "parser.py: f'cli.out_{command}' if key == 'out' and command in ('predict', 'flow', 'export') else f'cli.{key}'": [
        *(f"cli.{name.strip('[]-').lower().replace('-', '_')}" for name in parser.OPTIONS),
        *(f"cli.out_{name}" for name in ("predict", "flow", "export")),
    ],
    "variables.{rule.name}": [rule.name for rule in (*rules.TYPES, *rules.UNFIT, *rules.ROLES)],
    "variables.aside_{}": set(get_args(Aside)) - {"replaced"},
    "variables.family_{}": [kind for each in get_args(families.Kind) for kind in get_args(each)],
    "notices.py: f'variables.{kind}'": [
        f"variables.{kind}" for kind in ("infinite", "words_among_numbers", "off_scale")
    ],
    "concerns.weights_{}": get_args(WeightKind),
    "edits.py: key": [
        *(f"variables.edit_{op}" for op in OPS if op not in ("set_role", "drop_variable", "set_weights", "scores")),
        *(
            f"variables.edit_{kind}"
            for kind in (
                *of_field(edits.Scores, "kind"),
                "per",
                "shares",
                "spread_period",
                "summarise_undated",
                "means",
            )
        ),
        *(f"variables.edit_role_{role}" for role in get_args(Role)),
        *(f"variables.edit_weights_{kind}" for kind in get_args(WeightKind)),
    ],
    "variables.type_{}": get_args(VariableType),
    "variables.role_{}": get_args(Role),
    "variables.left_out_{}": edits.LEFT_OUT_REASONS,
    "examples.about_{}": DEMOS,
    "examples.{}": spelt_in("wizard/examples/simulate.py", r"words\(['\"](\w+)")
    + [f"columns_{name}" for name in DEMOS],
    "settings.{}": catalogue("en", "settings"),  # asked for only if it is there
    "form.py: tui.key": [
        key for key in catalogue("en", "tui") if key.startswith(("stop_", "distance_", "covariance_"))
    ],  # likewise
    "log.chosen_by_{}": get_args(Chooser),
    "tui.role_{}": variables.ROLES,
    "tui.means_{}": [*variables.ROLES, *get_args(VariableType)],
    "tui.closing_{}": [*closing.ACTIONS, *closing.EXPORTS],
    "tui.option_{}": ReadOptions.__struct_fields__,
    "tui.sign_{}": preview.SIGN_NAMES.values(),
    "tui.help_{}": reading.KEYS.values(),
    "tui.enter_{}": ["where", "days", "components", "factors", "band", "rename", "labels"],
    "bars.py: tui.binding.description": [
        key for path in FOLDER.parent.glob("tui/**/*.py") for key in spelt_in(path, '"(key_\\w+)"')
    ],
}
# These only pass on a key, and their callers are checked.
FORWARDING = "table.py: key; printing.py: more; errors.py: key; __init__.py: key; "
FORWARDING += "replay.py: key; writer.py: f'results.{key}'; look.py: f'tui.{key}'; dialogs.py: tui.self._title_key; "
FORWARDING += "reading.py: tui.title; variables.py: tui.title"
USES = list(uses(DOMAINS | {place: [] for place in FORWARDING.split("; ")}))


def test_every_key_that_the_source_can_name_is_known_here():
    assert len(USES) > 700
    assert [place for place, keys, _ in USES if keys is None] == []


def test_each_of_them_exists_and_is_given_its_values():
    assert not (unknown := [key for _, keys, _ in USES for key in keys or () if key not in KEYS]), " ".join(unknown)
    wanting = [
        (place, key)
        for place, keys, given in USES
        for key in (keys or () if None not in given else ())
        if not dict(PLACEHOLDER.findall(KEYS[key])).keys() <= given
    ]
    assert wanting == []


def test_no_key_is_left_over():
    named = {key for _, keys, _ in USES for key in keys or ()}
    looked_up = ("glossary.", "report.chart_", "report.arrow_")  # by a term, or by a box of the flow, if it is there
    assert [key for key in KEYS if key not in named and not key.startswith(looked_up)] == []


def test_values_are_spelt_for_people():
    values = {"n": 1, "m": 12345, "share": 0.256, "names": ["a", "b\x1b[2J"]}
    template = "{n} {n:row|rows}, {m} {m:row|rows}, {share:.0%}: {names}"
    assert fill(template, values, "en") == "1 row, 12,345 rows, 26%: a, b [2J"
    assert fill("{names}", values, "ja") == "a、b [2J"


def test_a_template_cannot_reach_attributes_or_pad():
    assert fill("{n.__class__} {n:999999999}", {"n": 1}, "en") == "{n.__class__} {n:999999999}"
