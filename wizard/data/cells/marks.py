"""How people write an answer, and how they write that there is none."""

import re
import unicodedata

INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")
PUNCTUATION = str.maketrans("‘’“”‐‑–—―−〜", "''\"\"------~")

OTHER = "other ("  # begins the label of rare answers that were pooled
# Missing wherever they stand.
NO_ANSWER = re.compile(
    r"|[-ー─.・*?_/]+|n/a|n\.a|nan|nat|null|<na>|#(n/a|div/0!|value!|ref!|name\?|num!|null!)|"
    r"\(?(missing|blank|unknown|no answer|no response|not answered|no data|not available)\)?|"
    r"不明|不詳|無回答|未回答|無記入|未記入|未入力|欠損値?|欠測値?|回答なし|無回答・不明|不明・無回答"
)
# Missing among numbers, but possibly an answer among words.
NO_NUMBER = re.compile(r"na|n\.?d|k\.a|[x×]|:|秘匿|[-+]?inf(inity)?")
# Answers that have no place on a rating scale.
OFF_SCALE = re.compile(
    r"(i )?(don'?t|do not) know.*|dk|not sure|unsure|can'?t (say|choose)|no opinion|not applicable|does not apply|"
    r"refused|declined?( to answer)?|(i )?(prefer|rather) not to (say|answer|disclose)|"
    r"(わ|分|判)か?(らない|りません).*|答えたくない|回答(しない|したくない|拒否)|非該当|該当(なし|しない)"
)
# What a row that holds a figure about the other rows is called.
STATISTIC = re.compile(
    r"(overall |\w+ )?(average|mean|median)|avg|overall|all|world|std\.? ?dev\w*|standard deviation|minimum|maximum|"
    r".*\d.* target|.{0,6}平均値?|中央値|標準偏差|最[大小]値?|目標値?"
)


def tidy(text: str) -> str:
    """The text with full-width letters, stray spaces and invisible characters evened out."""
    return " ".join(INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).split())


def fold(text: str) -> str:
    """What two spellings of one answer have in common."""
    key = tidy(text).casefold().translate(PUNCTUATION)
    return key.rstrip(".。") or key


def is_mark(key: str) -> bool:
    """Whether this folded cell, in a column of numbers, says that there is no number."""
    return bool(NO_ANSWER.fullmatch(key) or NO_NUMBER.fullmatch(key) or OFF_SCALE.fullmatch(key))


def missing_answers(keys: set[str]) -> set[str]:
    """Which of a text column's folded answers mean "missing", judged by the company they keep."""
    missing = {key for key in keys if NO_ANSWER.fullmatch(key)}
    if keys & {"+", "±", "++"}:
        missing -= {"-", "--"}
    others = keys - missing - {"na"}
    codes = [key for key in others if re.fullmatch("[a-z]{2,5}", key)]
    pairs = [key for key in codes if len(key) == 2 and key not in ("no", "ok", "ng")]
    # NA is North America, Namibia or sodium among other short codes.
    if "na" in keys and not (pairs and 2 * len(pairs) >= len(others)) and not others & {"emea", "apac", "latam"}:
        missing.add("na")
    return missing


def merged_labels(label: str) -> list[str]:
    """The labels of the levels that went into one."""
    return (label[len(OTHER) : -1] if label.startswith(OTHER) and " + " in label else label).split(" + ")


def spell(value: object) -> str:
    """A cell as text, with 3.0 written as 3, so that a number is the same answer in every format."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e16 else repr(float(value))
    return str(value)
