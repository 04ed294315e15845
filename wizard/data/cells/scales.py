"""Put worded answers in their true order: rating scales, frequencies, bands and numbered options.

Every function takes folded answers (see `marks.fold`) and gives each a rank, or None if they are not of its kind.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

Ranks = list[float] | None

# Rungs from low to high, parted by " < ". Each is a pattern for a whole answer.
LADDERS = [
    [re.compile(rung) for rung in ladder.split(" < ")]
    for ladder in (
        "never|none of the time|not at all < almost never|hardly ever|very rarely < rarely|seldom|a little of the time"
        " < occasionally|once in a while|several days < sometimes|some of the time < about half (of )?the time"
        " < fairly often|more than half the days < often|frequently|regularly < very (often|frequently)"
        " < usually|most of the time < almost always|nearly every day < always|all (of )?the time",
        "terrible|awful|very (poor|bad) < poor|bad < below average < fair|fair/poor < average|ok|okay|neutral|"
        "satisfactory|acceptable < above average < good < very good < great < excellent < outstanding",
        "none|no|absent|not at all|nothing < minimal|very (low|little|small)|lowest|not (very |too )?much"
        " < low|mild|small|little|a little|slight|light|minor|a few < lower middle|some|somewhat"
        " < med(ium)?|mid(dle)?|moderate(ly| amount)?|"
        "a moderate amount|average|normal < upper middle|quite a (bit|lot) < high|severe|large|big|heavy|major|"
        "a lot|much|many|upper < very (high|severe|large|much)|highest|a great deal|extra large"
        " < extreme(ly)?|critical",
        "(far|well) below( .*)? < below( .*)? "
        "< average|meets( .*)? < above( .*)?|exceeds( .*)? < (far|well) above( .*)?",
        "definitely (not|no|would not|will not) < probably (not|no|would not|will not)"
        " < maybe|might or might not|possibly"
        " < probably( yes| would| will)? < definitely( yes| would| will)?",
        "xxs < xs < s < m < l < xl|ll < xxl",
        "beginner|novice|basic < intermediate < advanced < expert",
        "freshman < sophomore < junior < senior",
        "underweight < normal( weight)? < overweight < obese",
        "rare < medium rare < medium < medium well < well( done)?",
        "no (formal )?(education|schooling)|none < (primary|elementary).*"
        " < (less than|some) high school.*|middle school"
        " < (high school|secondary).* < some college.* < associate.* < (bachelor|college|university|undergraduate).*"
        " < (master|graduate|post ?graduate).* < (doctor|ph\\.?d).*",
        "小学校?卒?業? < 中学?校?卒業?|中学校? < 高校?卒業?|高校|高等学校卒?業?"
        " < 専門.* < (短大|高専|短期大).* < 大学?卒業?|大学 < 大学院.*|院卒|修士.* < 博士.*",
        "(全く|まったく|全然|一度も).*(ない|なし) < (ほとんど|めったに|滅多に).*ない < あまり.*ない"
        " < (まれに|稀に).* < たまに.* < (ときどき|時々|時どき).* < (しばしば|よく|たいてい|頻繁に).*"
        " < (とてもよく|ほとんどいつも|ほぼいつも).* < (いつも|常に|必ず).*",
        "なし|無し?|ない < 低|小|軽度|弱|下|少 < 中の下 < 中|中等度|中程度|並|中の中 < 中の上"
        " < 高|大|重度|強|上|多 < 特大|最重度",
        "不可 < 可 < 良 < 優 < 秀",
        "初級|初心者 < 中級者? < 上級者?",
        "- < ± < \\+ < \\+\\+ < \\+\\+\\+",
    )
]

NEUTRAL = re.compile(
    r"neutral|neither\b.*|undecided|moderate|average|normal|ok|okay|so so|(about )?(the )?same|no change|"
    r"(just|about) right|middle of the road|"
    r"どちら(と|で)も.*|普通|ふつう|中立|中程度|変わらない|ちょうど(よい|良い|いい)|同じくらい|半々|標準的?"
)
# The first pattern that is found gives the strength; an answer with none has strength 2.
STRENGTHS = [
    (re.compile(pattern), strength)
    for pattern, strength in (
        (r"\bat all\b|全く|まったく|全然|ぜんぜん", 5.0),
        (r"(?<=not )(very|too|so|really|that|particularly)\b|あまり|あんまり|それほど|さほど", 1.0),
        (
            r"\b(extremely|completely|totally|entirely|absolutely|definitely|very strongly)\b|極めて|きわめて|完全に",
            4.5,
        ),
        (r"非常に|ひじょうに|大変|たいへん|大いに|おおいに|強く|ぜひ|是非|絶対に?", 4.0),
        (r"\b(very|strongly|highly|much|far|too)\b|とても|すごく|十分に?|^大(?=満足|好|嫌)", 3.5),
        (r"かなり|ほとんど|だいぶ|^よく(?!な)", 3.0),
        (r"\b(slightly|a little|a bit|mildly)\b|少し(?!も)|すこし|わずかに|多少", 0.5),
        (r"どちらかと(いえ|言え|いう|言う)[ばと]、?", 0.8),
        (r"\b(somewhat|tend to|rather|partly|partially|probably)\b|やや|たぶん", 1.0),
        (r"\b(moderately|fairly)\b|まあまあ|まあ|まぁ|ある程度|そこそこ", 1.3),
        (r"\b(quite|mostly|pretty|generally)\b|だいたい|おおむね|概ね|わりと|ほぼ", 1.6),
    )
]
NEGATED = re.compile(r"\b(not|no|never)\b|n't\b|ない|ません")
LOW_POLE = re.compile(
    r"\b(bad|poor|low|worse|difficult|hard|oppose|negative|false|weak|small|less|sad|short|slow|cold|decrease)|"
    r"\b(dis|un(?!der)|in(?!t|cr|f[lo]|v|cl)|im(?!por|pr)|ir)\w{4}|不|^非(?!常)|"
    r"反対|悪|わるい|嫌|きらい|低|少な|難し|むずかし|弱|小さ|短|遅|苦手|にくい|減|安い|狭|苦し"
)

NUMBER = re.compile(r"((?<![\w%])-)?(\d+(?:,\d{3})*(?:\.\d+)?) ?(k\b|m\b|million|千万|百万|千|万|億)?")
MULTIPLES = {"k": 1e3, "m": 1e6, "million": 1e6, "千": 1e3, "万": 1e4, "百万": 1e6, "千万": 1e7, "億": 1e8}
BELOW = re.compile(
    r"^(<|≤|~|-(?= )|under|less|fewer|below|up to|younger)|未満|以下|まで|以内|or (less|fewer|under|younger)"
)
ABOVE = re.compile(r">|≥|\+|over|more|above|older|以上|超|[~-]$")
RANGE = re.compile(r"\d\D{0,5}?(-|~|to|から|以上|,) ?\D{0,2}\d|\d0(代|歳代|'?s\b)")
NOTHING = re.compile(r"none|never|zero|no \w+|not at all|.*(ない|なし)|無し?")
NUMBERED = re.compile(r"\(?(\d{1,2})(?:$|[.):=_、] ?(?=\D)| ?- ?(?=\D)| (?=\D))(.*)|(.*) \((\d{1,2})\)")
DAYS = {
    "sec|秒": 1 / 86400,
    "min|分": 1 / 1440,
    "hour|hr|時間": 1 / 24,
    "week|週": 7.0,
    "fortnight": 14.0,
    "month|月": 30.0,
    "quarter": 91.0,
    "半年": 182.0,
    "year|annual|年": 365.0,
    "day|daily|日": 1.0,
}
TIMES = {"once": "1", "twice": "2", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
TIMES |= {"a couple of": "2", "a few": "2.5", "few": "2.5", "several": "3.5", "multiple": "3.5", "数": "3.5"}
TIMES |= {"一": "1", "二": "2", "三": "3"}


def true_order(answers: Sequence[str]) -> tuple[list[str], str | None]:
    """The answers from low to high and the kind of scale, or in a natural order and None if they form no scale."""
    order, kind = _true_order(tuple(sorted(answers)))
    return list(order), kind


@lru_cache(maxsize=64)  # the columns of a questionnaire share a few sets of answers
def _true_order(answers: tuple[str, ...]) -> tuple[list[str], str | None]:
    numbered = [NUMBERED.fullmatch(answer) for answer in answers]
    if all(numbered):
        numbers = [float(found[1] or found[4]) for found in numbered if found]
        words = [found[2] or found[3] or "" for found in numbered if found]
        if len(set(numbers)) == len(numbers) and not _bands(answers):
            graded = "" in words or any(_distinct(rank(words)) for rank in KINDS.values())
            return _sorted(answers, numbers), "words" if graded else None
    spaced = [re.sub("(?<=[a-z])[-_](?=[a-z])", " ", answer) for answer in answers]
    for kind, rank in KINDS.items():
        if ranks := _distinct(rank(spaced)):
            return _sorted(answers, ranks), "bands" if kind == "bands" else "words"
    return sorted(answers, key=natural), None


def natural(text: str) -> list[tuple[float, str]]:
    """A sort key that puts "item 2" before "item 10"."""
    return [(float(digits or "inf"), rest) for digits, rest in re.findall(r"([0-9]+)|([^0-9]+)", text)]


def _sorted(answers: Sequence[str], ranks: list[float]) -> list[str]:
    return [answer for _, answer in sorted(zip(ranks, answers, strict=True))]


def _distinct(ranks: Ranks) -> Ranks:
    return ranks if ranks and len(set(ranks)) == len(ranks) else None


def _ladder(answers: Sequence[str]) -> Ranks:
    for ladder in LADDERS:
        ranks: list[float] = []
        for answer in answers:
            rungs = [i for i, rung in enumerate(ladder) if rung.fullmatch(answer)]
            if not rungs and answer != "ない" and not answer.endswith("しない"):
                break
            ranks.append(rungs[-1] if rungs else -1)
        if len(ranks) == len(answers) and _distinct(ranks) and (-1 not in ranks or ladder[0].match("全くない")):
            return ranks
    return None


def _graded(answers: Sequence[str]) -> Ranks:
    """Degrees of one quality or of two opposite ones, as in "very satisfied" and やや不満."""
    parts, modified = [], False
    # From "not at all sad" to "very sad" is upwards, though sad is the low pole beside happy.
    one_pole = all(LOW_POLE.search(answer) for answer in answers)
    for answer in answers:
        if NEUTRAL.fullmatch(answer):
            parts.append((0.0, ""))
            modified = True
            continue
        pattern, strength = next(((p, s) for p, s in STRENGTHS if p.search(answer)), (None, 2.0))
        stem = " ".join(pattern.sub("", answer).split()) if pattern else answer
        modified = modified or pattern is not None
        negated, low = (
            bool(NEGATED.search(stem.replace("少ない", "少な"))),
            not one_pole and bool(LOW_POLE.search(stem)),
        )
        parts.append((-strength, "") if negated != low else (strength, stem))
    stems = sorted({stem for _, stem in parts if stem})
    ranks = [rank for rank, _ in parts]
    if not modified or len(stems) > 2:
        return None
    if len(stems) == 2 and min(ranks) >= 0 and stems[0] not in stems[1] and stems[1] not in stems[0]:
        # Two poles of unknown sign, such as liberal and conservative: either direction is a true order.
        return [-rank if stem == stems[0] else rank for rank, stem in parts] if len(answers) > 3 else None
    return ranks


def _days(text: str) -> float | None:
    found = [(match.start(), days) for unit, days in DAYS.items() if (match := re.search(unit, text))]
    return min(found)[1] if found else None


def _frequency(answers: Sequence[str]) -> Ranks:
    """Times a day, from "twice a week", "every day", 月に2〜3回 or 3か月に1回."""
    ranks = []
    for answer in answers:
        text = re.sub("|".join(TIMES), lambda found: TIMES[found[0]], answer)
        if english := re.fullmatch(r"(.*?)(?:\b(?:a|an|per|every|each) |/)(.+)", text):
            times, period = english.groups()
        elif japanese := re.fullmatch(
            r"(?:ほぼ|ほとんど)?毎(.+?)(\d.*)?|(.*?(?:週間?|月|年|日))に?(\d.*[回日度].*)", text
        ):
            period, times = japanese[1] or japanese[3], japanese[2] or japanese[4] or ""
        else:
            times, period = "", text if re.search(r"ly\b|everyday", text) else ""
        if days := _days(period):
            count, length = (
                float(found[2].replace(",", "")) if (found := NUMBER.search(x)) else 1 for x in (times, period)
            )
            nudge = 0.9 if BELOW.search(text) or re.search("almost|nearly|ほぼ|ほとんど", text) else 1
            ranks.append(count / (days * length or 1) * nudge * (1.1 if ABOVE.search(text) else 1))
        elif re.fullmatch(
            r"rarely|seldom|hardly ever|almost never|less often|それ(以下|未満)|(ほとんど|めったに|あまり).*", text
        ):
            ranks.append(1e-6)
        elif NOTHING.fullmatch(text):
            ranks.append(-1.0 if re.match("全く|まったく|一度も", answer) else 0.0)
        else:
            return None
    return ranks if max(ranks) > 1e-6 else None


def _bands(answers: Sequence[str]) -> Ranks:
    """Ranges such as 18-29 and 300万円未満, or numbers in one unit such as 1年 and 2年, by their lower ends."""
    ranks, banded, units = [], 0, set()
    side: float
    for answer in answers:
        found = list(NUMBER.finditer(answer.replace("less than a ", "< 1 ").replace("半年", "6か月")))
        if not found:
            if not NOTHING.fullmatch(answer):
                return None
            ranks.append(-1e300)
            continue
        first, text = found[0], found[0].string
        multiple = first[3] or (found[-1][3] if float(first[2].replace(",", "")) < 1e4 else None)
        value = float((first[1] or "") + first[2].replace(",", "")) * MULTIPLES.get(multiple or "", 1)
        value *= _days(text[first.end() :]) or 1
        side = 0 if len(found) > 1 else -1 if BELOW.search(text) else 1 if ABOVE.search(text) else 0
        side = side or (0.5 if "後半" in text or len(found) > 1 else 0)
        ranks.append(value + side * 1e-9 * max(abs(value), 1))
        banded += bool(side or RANGE.search(text))
        units.add(None if first.start() else re.sub(r"s$|^(st|nd|rd|th)\b", "", text[first.end() :].strip()))
        if len(found) > 2 or re.fullmatch(r"[a-z]{1,2}-?\d+-\d+|\d{1,2}(, ?\d{1,2})+", text):
            return None
    plain = None not in units and len(units) == 1
    return ranks if plain or 2 * banded >= len(answers) or (banded and len(units) <= 3) else None


KINDS: dict[str, Callable[[Sequence[str]], Ranks]] = {
    "ladder": _ladder,
    "graded": _graded,
    "frequency": _frequency,
    "bands": _bands,
}
