"""What a column's name suggests about it."""

import re
from functools import lru_cache

from wizard.data.cells.marks import tidy

# Matched against the name in lower case, with its words parted by single spaces.
HINTS = {
    "id": r"\b(id|uuid|guid)$|^id\b|[^a-z]id$|"
    r"^(case|resp|respondent|user|subj|cust|customer|p|s|hh)id$|識別|整理番号|"
    r"^(cust|customer|client|member|subj|subject|patient|participant|respondent|person|被験者|患者)$",
    "serial": r"^(no|nr|num|number|#|№|index|idx|obs|row|rownames?|row n\w+|case|subject|respondent|participant|"
    r"record|serial|seq|unnamed \d+)$|\b(no|nr|number)$|連番|通番|項番|[^a-z]no$",
    "code": r"\b(code|cd|zip|zipcode|postcode|postal|fips|phone|tel|isbn|sku)\b|コード|番号|郵便|電話|符号",
    "name": r"name|\b(title|label|country|state|city|prefecture)\b|名$|名前|名称|都道府県|市区?町村|地域|国$",
    "year": r"\b(year|fy|jahr|yob)\b|yr\b|年度|西暦|年次|年$",
    "date": r"\b(date|datetime|timestamp|dob)\b|\b(created|updated|submitted) at$|日付|日時|"
    r"年月|タイムスタンプ|[査録答入始了]日$",
    "comment": r"comment|remark|\bnotes?\b|footnote|feedback|specify|\btext$|自由|備考|コメント|感想|意見|メモ|注記",
    "count": r"^(n|num|no|nb|number of|count of) \w|^how (many|old)|\b(count|cnt|qty|quantity|age|children|kids|visits|"
    r"siblings|rooms|bedrooms|bathrooms|purchases|orders|years|months|days|hours|minutes|times|household size|"
    r"family size|cm|mm|kg)\b|(?<![点指変])数\b|年齢|人員|何[人回個歳]",
    "rating": r"\b(rating|rate|score|satisf\w+|agree\w*|likert|scale|grade|level|group|band|bracket|range|nps|"
    r"recommend)\b|満足|評価|段階|年代|階級|区分|層$",
    "category": r"^(\w+ )?(sex|gender|race|ethnicity|region|area|occupation|job|religion|marital( status)?|vote ?\d?|"
    r"type|category|colou?r|brand|species|department|industry|country|state|prefecture|cluster)$|"
    r"性別|職業|職種|業種|地域$|地方$|都道府県$|居住地|血液型|種類|種別|学部|部署|婚姻",
    "rank": r"\brank(ing)?\b|順位|ランク",
    "outcome": r"\b(outcome|target|response|result|diagnosis|status|event|death|died|dead|deceased|alive|surviv\w+|"
    r"cens(or\w*)?|relapsed?|recurrence|churn\w*|attrition|exited|cancell?ed|deleted|default(ed)?|fraud|converted|"
    r"overall)\b(?! (rate|time))|stat(us)?$|結果|診断|転帰|退会|解約|離反|総合",
    "time": r"time$|\b(time|follow ?up|visit|wave|occasion|session|trial)\b|^(t|(day|week|month|year)s?)$|"
    r"^(days|months) ?(to|until)|^(os|[dpr]fs|ttp)$|時点|(観察|追跡|生存)期間|回目|^[週月年]$",
    "site": r"^(site|cent(er|re)|inst(itution)?|hospital|clinic|school|batch|block|plot|litter|district|county|"
    r"location|page|施設|学校|店舗)$",
    "when": r"^(month|day|weekday|day of \w+|hour|quarter|season|月|日|曜日)$",
    "score": r"\b(score|total|sum|points|index|rating)\b|合計|総計|得点|スコア",
    "error": r"\b(standard|std|margin of) err|^(se|stderr|upper|lower)$|\bci\b|"
    r"\b(upper|lower) ?(bound|limit|whisker)|標準誤差|信頼区間|[上下]限",
    "place": r"\b(lat|latitude|lon|long|lng|longitude|easting|northing)$|緯度|経度",
    "paradata": r"^(duration in seconds|progress|finished|location (latitude|longitude)|user language|response type|"
    r"distribution channel|ip address|q recaptcha score|回答時間|回答所要時間)$",
    "frequency": r"^(freq|度数|頻度数|fweight|freq(uency)? weights?)$",
    "cases": r"^(frequency|counts?|cnt|n|cases|人数|件数|頻度|回答数|回答者数|該当者数)$",
    "sampling": r"^(sampl\w+|survey|design|final|person|household|case|post ?strat\w*|raking|p|s) ?(weights?|wt|wgt)$|"
    r"^(wtssall|wtss|perwt|hhwt|finalwt|pspwght|dweight|anweight)$|"
    r"^(抽出|標本|集計用?|調整|補正|回答者|サンプル|サンプリング)? ?(ウ[ェエ][イー]ト(バック)?値?|乗率)$",
    "weight": r"weight|\b(wt|wgt|wght)\d*\b|重み|ウ[ェエ][イー]ト",
    "demographic": r"^(\w{0,2}\d+ )?(respondent'?s? |customer |(what is )?your )?(sex[eo]?|gender|(fe)?male|"
    r"age ?(group|band|range|years?|category|[a-z]{1,3})?|year of birth|birth ?year|marital( status)?|married|"
    r"edu(c|cation( level)?)?|schooling|occupation|job|profession|employment( status)?|race|ethnic\w*|religion|"
    r"(census )?region|prefecture|nationality|lang(uage)?|(household|family|town|settlement) ?size|dependents)$|"
    r"^(idade|edad)$|^how old are you|"
    r"^(\w{1,2}\d+ ?)?(あなたの)?(性別|年齢層?|性?年代|ご?職業|居住地域?|お住まい(の地域)?|都道府県|"
    r"未既婚|婚姻状況|(最終)?学歴|世帯構成)($|[をは]| 歳$)",
    "calendar": r"^(y|yr|fy ?)?(19|20)\d\d(\b|年)",
    "income": r"income|salary|年収|収入|所得",
    "label": r"^(\w+ )?(cluster|segment|class|label|group|persona|k ?means|specie|type|category|variety|treatment|trt|"
    r"arm|condition|party|manufacturer|maker?|brand)s?( ?(id|no|name|label|\d+))?$|^y$|"
    r"クラスタ|セグメント|品種|群$",
    "customer": r"cust|client|member|user|buyer|shopper|account|card|"
    r"顧客|会員|客番|利用者|ユーザ|得意先|取引先",
    "receipt": r"invoice|receipt|order|transaction|basket|ticket|伝票|レシート|注文|取引(番号|id)|受注",
    "money": r"amount|total|sales|revenue|spen[dt]|paid|payment|金額|売上|小計|合計|支払",
    "price": r"price|単価|価格",
    "quantity": r"\b(quantity|qty|units|pieces)\b|数量|個数|点数",
    "population": r"^(total )?pop(ulation)?\b|^(総|総数 ?)?人口|人口 ?総数",
    "level_of": r"\b(days?|months?|years?|mean|average|avg|ratio|share|percent\w*|pct|prc|per|index|frequency)\b|%|"
    r"率|割合|比|平均|日数|当た?り|指数",
    "person": r"\b(first|last|full|given|family|sur|nick|user|customer|client|member|respondent|participant|patient|"
    r"student|pupil|employee|staff|contact|your) ?name$|"
    r"\b(interviewer|sales ?(rep|person)|rep|agent|manager|owner|teacher|doctor|author)( name)?$|"
    r"氏名|お名前|^姓名?$|フリガナ|ふりがな|(顧客|客様|会員|社員|生徒|学生|患者|店長|者)名$|担当者?$",
    "doer": r"(er|or|ist|ant|ent|ee|\bby|\bstaff|\bnurse|\bcoach)( name)?$|[者員師士長任生人]$",
    "thing": r"\b(prefecture|country|countries|nation|state|province|county|city|town|municipality|district|region|"
    r"area|place|site|plot|station|store|shop|branch|company|firm|ticker|school|university|team|product|item|sku|"
    r"brand|model|make|car|food|beverage|drink|cereal|species|taxon|animal|mammal|plant|variety|gene|film|movie|song|"
    r"airline|airport)s?( ?(name|label|code|id))?$|"
    r"(都道府県|県|市区?町村|自治体|地域|地区|都市|国|地点|駅|店舗?|企業|会社|学校|品目?|銘柄|種)(名称?|コード)?$",
    "clock": r"\btime of\b|\b(start|end|arrival|departure) time$|時刻",
}
PATTERNS = {hint: re.compile(pattern) for hint, pattern in HINTS.items()}
WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[\s_.:/()\[\]?-]+")
LONG_QUESTION = 40


@lru_cache(maxsize=32_768)
def hints(name: str) -> frozenset[str]:
    words = " ".join(WORD_BREAK.sub(" ", tidy(name)).casefold().split())
    if len(words) > LONG_QUESTION:  # a whole question mentions all sorts of things
        found = {"count"} if re.search(r"how (many|old)|何[人回個歳]", words) else set()
        return frozenset(found | {hint for hint in ("comment", "rating") if PATTERNS[hint].search(words)})
    return frozenset(hint for hint, pattern in PATTERNS.items() if pattern.search(words))
