import pytest

from wizard.data.cells.marks import fold
from wizard.data.cells.scales import true_order

SCALES = """\
とても不満/やや不満/どちらともいえない/やや満足/とても満足
not-at-all/not-much/some/a-lot
strongly_disagree/disagree/agree/strongly_agree
非常に不満/不満/普通/満足/非常に満足
不満/やや不満/ふつう/やや満足/満足
全くそう思わない/そう思わない/あまりそう思わない/どちらともいえない/ややそう思う/そう思う/強くそう思う
まったくあてはまらない/あまりあてはまらない/少しあてはまる/よくあてはまる
当てはまらない/どちらかといえば当てはまらない/どちらかといえば当てはまる/当てはまる
反対/どちらかといえば反対/どちらかといえば賛成/賛成
とても悪い/悪い/普通/良い/とても良い
よくない/あまりよくない/ふつう/まあよい/よい
全く満足していない/あまり満足していない/まあ満足している/満足している
不満である/やや不満である/まあ満足している/十分満足している
全く重要でない/あまり重要でない/やや重要/非常に重要
大嫌い/嫌い/普通/好き/大好き
少ない/やや少ない/ちょうどよい/やや多い/多い
全く不安はない/あまり不安はない/やや不安/とても不安
全く不安を感じない/あまり不安を感じない/やや不安を感じる/とても不安を感じる
全くない/ほとんどない/たまにある/ときどきある/よくある/いつもある
利用しない/年に数回/月に1回程度/月に2～3回/週に1回/週2～3回/ほぼ毎日
全く飲まない/月1回未満/月1～3回/週1～2日/週3～4日/毎日
10代/20代/30代/40代/60代以上
19歳以下/20～29歳/30～39歳/70歳以上
20代前半/20代後半/30代前半
収入なし/100万円未満/100～300万円未満/300万円以上500万円未満/500～1,000万円/1000万円以上/1億円以上
30分未満/30分～1時間/1～2時間/2時間以上
半年未満/半年～1年未満/1～3年/3年以上
中学校/高校/専門学校/短大・高専/大学/大学院
1年/2年/3年
低い/普通/高い
Strongly disagree/Disagree/Somewhat disagree/Neither agree nor disagree/Somewhat agree/Agree/Strongly agree
Very dissatisfied/Dissatisfied/Neutral/Satisfied/Very satisfied
Not at all important/Slightly important/Moderately important/Important/Very important/Extremely important
Not at all likely/Not so likely/Somewhat likely/Very likely/Extremely likely
Very unlikely/Unlikely/Neutral/Likely/Very likely
Not at all/Slightly/Moderately/Very/Extremely
Not at all/A little/Somewhat/Quite a bit/Very much
Not at all interested/Not very interested/Somewhat interested/Very interested
Not too happy/Pretty happy/Very happy
Very difficult/Difficult/Neutral/Easy/Very easy
Much worse/Somewhat worse/About the same/Somewhat better/Much better
Strongly oppose/Oppose/Support/Strongly support
Very conservative/Conservative/Moderate/Liberal/Very liberal
Never/Rarely/Sometimes/Often/Always
Never/Less than once a month/Once a month/A few times a month/Once a week/2-3 times a week/Every day
Never/Yearly/Monthly/Weekly/Daily
Poor/Fair/Good/Very good/Excellent
None/Mild/Moderate/Severe
Under 18/18-24/25-34/65 or older
Less than $25k/$25k-$50k/$50-100k/More than $100k
Less than 6 months/6 months to 1 year/1-2 years/More than 2 years
0/1/2/3+
None/1/2/3 or more
1 - Not at all/2/3/4/5 - Very much
1.そう思う/2.ややそう思う/3.あまり思わない/4.思わない
(0.0, 5.0]/(5.0, 10.0]/(10.0, 20.0]
1st/2nd/3rd"""

NOT_SCALES = """\
a/b/c
1. Male/2. Female/3. Other
Group 1/Group 2/Group 10
Yes/No/Other
Red/Green/Neutral
会社員/学生/無職/働いていない
1,2/1,3/2/3
Monday/Tuesday/Friday
月曜日/火曜日/日曜日
Married/Never married/Divorced
普通/快速/特急
Normal/Fire/Water
1 North/2 South/3 East
A-1/B-2/C-3"""


@pytest.mark.parametrize("scale", SCALES.splitlines())
def test_scales_are_put_in_their_true_order(scale):
    answers = [fold(answer) for answer in scale.split("/")]
    ordered, kind = true_order(answers[1::2] + answers[::2])
    assert kind
    assert ordered == answers


@pytest.mark.parametrize("categories", NOT_SCALES.splitlines())
def test_categories_are_not_taken_for_scales(categories):
    assert true_order([fold(answer) for answer in categories.split("/")])[1] is None
