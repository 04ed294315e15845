type_continuous: "連続尺度"
type_ordinal: "順序尺度"
type_nominal: "名義尺度"
type_id: "ID"
type_unused: "使用しない"
role_define: "分類に使う"
role_describe: "説明にだけ使う"
role_label: "行の名前"
role_weight: "重み"
role_none: "使用しない"
measurement: "量を測った数値です。"
count: "列名から、個数や年齢などの量とみられます。"
digits: "{low}～{high} の整数で、評定尺度とみられます。"
words: "「{low}」から「{high}」までの段階的な回答です。"
bands: "「{low}」から「{high}」までの階級です。"
binary: "値が 2 種類です。"
tick_box: "選択されたか空欄かのどちらかです。"
categories: "順序のない {levels} 種類のカテゴリです。"
codes: "カテゴリを表すコードとみられる {levels} 種類の数値です。"
labelled: "値ラベルの付いた {levels} 種類のコードです。"
declared: "データ自体にこの型が設定されています。"
many_levels: "カテゴリが {levels} 種類あり、分類に使うには多すぎます。"
mostly_missing: "セルの {share:.0%} が欠測しており、分類には使えません。"
paradata: "回答ではなく、調査ツールが記録した情報です。"
named_weight: "列名から、抽出ウェイトとみられます。"
year: "年を表しており、対象の特徴ではありません。"
date: "日付または時刻です。"
row_number: "行または対象に振られた連番です。"
named_id: "列名または先頭の 0 から ID やコードと考えられ、値の種類も多数あります。"
all_different: "行ごとに値が異なり、ID とみられます。"
names: "行ごとに異なる文字列で、名前とみられます。"
free_text: "自由記述です。"
constant: "値がすべて「{value}」で、分類の手がかりになりません。"
empty: "値がありません。"
chosen: "指定された型です。"
infinite: "{name}: 無限大の値 {cells} 個を欠測として扱います。"
words_among_numbers: "{name}: 数値でないセル {cells} 個（{examples}）を欠測として扱います。"
off_scale: '{name}：尺度上に位置のない回答（{examples}）は欠測として扱います。残すには名義尺度にしてください。'
left_out_no_answer: "使える回答がない"
left_out_total_row: "他の行の合計や要約である"
left_out_zero_weight: "重みが 0 である"
left_out_no_weight: "重みが欠測している"
left_out_outlier: "外れ値である"
left_out_user: "指定により除外"
edit_role_define: '{variable} を分類に使います。'
edit_role_describe: '{variable} は説明だけに使います。'
edit_role_label: "{variable} を行の名前に使います。"
edit_role_weight: "{variable} を行の重みに使います。"
edit_role_none: '{variable} は使いません。'
edit_weights_frequency: "{variable} を度数とし、各行をその件数分として数えます。"
edit_weights_sampling: "{variable} を抽出ウェイトとして使います。"
unknown: "「{name}」という列はありません。列は次のとおりです: {names}"
unknown_close: "「{name}」という列はありません。{close} ではありませんか？"
unknown_type: "「{type}」という型はありません。次から選んでください: {types}"
unknown_role: "「{role}」という役割はありません。次から選んでください: {roles}"
unknown_row: "{row} 行目はありません。1～{rows} 行目から選んでください。"
unknown_level: "{name} に「{level}」という水準はありません。水準は次のとおりです: {levels}"
same_level: "{name} の水準「{level}」を同じ水準と併合することはできません。異なる 2 つの水準を選んでください。"
wrong_type: "{name} の値は「{type}」として扱えません。次から選んでください: {types}"
cannot_analyse: "{name} は分析に使えません。{reason}別の変数を選んでください。"
weights_not_numbers: "{name} には文字（{examples}）が含まれるため、重みに使えません。セルを修正するか、数値の列を選んでください。"
weights_negative: "{name} はデータの {row} 行目が負の値のため、重みに使えません。値を修正するか、別の列を選んでください。"
weights_zero: "{name} には正の値がないため、重みに使えません。別の列を選んでください。"
weights_fractional: "{name} には小数が含まれるため、度数にはできません。抽出ウェイトとして使ってください。"
log_not_continuous: "対数に変換できるのは連続尺度の変数だけです。先に {name} を連続尺度に変更してください。"
log_negative: "{name} には {value} などの負の値があり、対数に変換できません。そのまま使うか、負の値を欠測として扱ってください。"
not_dummy: "{name} はダミー変数ではありません。値は 0 と 1、または「はい」と「いいえ」だけにしてください。"
dummies_overlap: "{names} はまとめられません。同じ行で同時に 1 にならない列を 2 つ以上選んでください。"
name_taken: "「{name}」は新しい変数の名前に使えません。既存の列と重ならない名前にしてください。"
absent: "{file} には、分析に使った列（{names}）がありません。同じ列名で追加してください。"
as_logged: ログの記録どおりです。
unseen: '{name} には分析時になかった回答があり、欠測として扱いました: {levels}'
other_unit: '{name} の単位が、このファイルでは {found}、分析時には {trained} です。{trained} に換算してください。'
far_in: '{name}（{cells} 行）'
far_values: '分析時の範囲を大きく外れた値があり、その行の分類は信頼できません: {places}。単位と欠測コードをご確認ください。'
clock: 時刻です。
made_from: '{names} から作りました。'
replaced: この列から作った変数を代わりに使います。
demographic: 属性なので、クラスタの説明に使います。
binned: "{sources} を区分した値です。"
ranked: "{sources} の順位です。"
summed: '{sources} の合計や得点です。'
other_family: "クラスタは{family}で決めており、この列はそこに含まれません。"
conditional: 一部の回答者（{share:.0%}）だけへの質問です。
aside_demographic: 属性は、クラスタの説明だけに使いました：{names}。
aside_computed: "次の列はほかの列の合計・得点・誤差のため、説明用にしました：{names}。"
aside_other_family: "クラスタはほかの列で決めるため、次の列は説明用にしました：{names}。"
aside_conditional: 一部の回答者だけへの質問は、説明だけに使いました：{names}。
aside_record: "次の列は時期・場所・コードを表すため、説明用にしました：{names}。"
aside_unfit: カテゴリや欠測が多過ぎる列は、説明だけに使いました：{names}。
aside_unused: "ID・日付・自由記述・一定値・空の列は使いません：{names}。"
only_asked: 分類に使った質問は、「{gate}」に「{answers}」と答えた人だけへの質問です。
left_out_not_asked: 質問の対象外
left_out_straight: 全項目に同じ回答
left_out_hidden: シートで非表示の行
left_out_where: 絞り込みの条件に合わない
left_out_no_case: "ID がない、または対象の期間外である"
edit_set_type: '{variable} の型を{type}にしました。'
edit_missing_codes: '{variable} の次の値を欠測として扱います：{values}。'
edit_take_log: 分布のゆがんだ {count} 変数は、対数をとってから分類しました：{variable}。
edit_combine_dummies: ダミー列 {variable} を {name} にまとめました。
edit_leave_out_rows: '{rows} 行を推定から除きました（{reason}）。'
edit_merge_levels: '{variable} の水準「{level}」を「{into}」と統合しました。'
edit_merges: '{variable} の次の回答をまとめました：{levels}。'
edit_keep_rows: "{condition} の行だけを残しました。"
edit_rename: '{variable} の名前を {name} に変えました。'
edit_label_levels: '{variable} のコードにラベルを付けました。'
edit_split_list: 複数回答の {variable} を、選択肢ごとの項目に分けました。
edit_divide: '{count} 変数を {by} で割りました：{variable}。'
edit_shares: '{variable} を、合計に対する構成比にしました。'
edit_days_since: '{variable} を経過日数にしました。'
edit_centre: '{variable} から、回答者ごとの平均を引きました。'
edit_components: '{variable} から主成分得点を作りました。'
edit_factors: "{variable} から因子得点（最尤法、Kaiser の正規化を伴うバリマックス回転）を作成しました。"
edit_reverse: '{variable} を逆転しました。'
edit_band: '{variable} を {edges} で区切りました。'
edit_transpose: 表の行と列を入れ替え、各列を 1 件としました。
edit_spread: '{key} ごとに 1 行とし、{names} ごとの {values} を列に並べます。'
edit_spread_period: '{key} ごとに 1 行とし、{period} が {at} の {values} を {names} ごとの列に並べます。'
edit_one_period: '{key} ごとに、{period} が {at} の 1 行を使います。'
edit_summarise_undated: "{key} ごとに 1 行とし、購入回数と {amount} の合計を使います。"
edit_summarise: "{key} ごとに 1 行とし、最近の購入時期、購入回数、{amount} の合計を使います。"
not_reshaped: 同じ対象が複数の行にあるようですが、列のご指定があるため、そのまま分類しました。指定がない場合：{remedy}
ambiguous_date: '{name} の日付（{example} など）は、月と日のどちらが先か判断できません。年-月-日の形式で保存してください。'
not_dates: '{name} を日付として読めません。2026-03-31 の形式で入力してください。'
not_numbers: '{name} は数値でも評定でもありません。ほかの変数をお選びください。'
too_few_chosen: この操作には {count} つ以上の異なる変数が必要です。変数を追加してください。
too_many_options: '{name} を分けられる選択肢は 1～{limit} 個です。選択肢を減らし、区切り文字をご指定ください。'
too_many_scored: 得点を作れるのは {limit} 変数までです。変数を減らしてください。
bad_count: これらの変数から作れる得点は {most} 個までです。個数を減らすか、変数を増やしてください。
bad_edges: 区切りの数値を 1～{limit} 個ご指定ください（例：20, 40, 60）。
same_labels: '{name} のラベルが重複しているか、空です。水準ごとに異なるラベルを付けてください。'
bad_condition: 「{text}」は条件として読めません。名前=値 の形で、または !=、<、> を使ってご指定ください。
no_order: '{name} は「{value}」と大小を比べられません。数値、日付、尺度上の値を使うか、= か != でご指定ください。'
none_kept: '{variable} {sign} {values} に当てはまる行が残りません。値の例：{examples}。'
nothing_to_divide: 分類に使う連続変数がないため、割り算ができません。度数の列の型を連続尺度にしてください。
no_cases: 対象を特定できる行がありません。ID の列をご確認ください。
reshaped_twice: 表はすでに対象ごとに 1 行になっています。まとめる前の段階に戻ってください。
spread_too_large: 対象ごとに 1 行にすると {rows} 行 × {columns} 列になり、上限（{limit} 列、{cells} セル）を超えます。先に --where で行を絞り込んでください。
edit_per: 度数を {by} で割りました。
edit_raw_factors: "{variable} から因子得点（最尤法、Kaiser の正規化を伴わない近似的なバリマックス回転）を作成しました。"
personal: "個人の名前や連絡先と思われるため、レポートには載せません。"
aside_personal: "次の列は個人の名前や連絡先と思われるため、使用していません: {names}。"
condition: "{variable} {sign} {values}"
unmet: "条件 {condition} を満たさない"
filtered_out: "条件 {condition} により {rows} 行を除外しました。"
none_placed: "{file} の {rows} 行は、どれもクラスタに分類できません。"
lift_hint: "このファイルにその条件を適用しない場合は、--lift \"{name}\"（Python では lift=[\"{name}\"]）で解除してください。"
none_answered: "{rows} 行には使える回答がありません。各列の内容が、クラスタを作成したときと同じ形式か確認してください。"
no_such_filter: "この分析には \"{name}\" についての条件がないため、解除できません。条件のある列: {names}。"
filter_unchecked: "ファイルに列 {name} がないため、この列の条件は適用していません。"
other_period: "クラスタは {old_first} から {old_last} までの {days} 日間の購入に基づいています。このファイルの期間は {new_first} から {new_last} までで、保存された明細を加えても同じ長さの期間にならないため、合計を比較できません。{days} 日分の明細か、同じ顧客であれば {old_last} より後のすべての明細を指定してください。難しい場合は、このファイルで分析をやり直してください。"
period_undated: "クラスタは {old_first} から {old_last} までの購入に基づいていますが、このファイルには読み取れる日付がありません。日付は 2026-03-31 の形式で記入してください。"
period_filled: "このファイルの期間は {new_first} から {new_last} までですが、クラスタは {days} 日間の購入に基づいています。そのため、各顧客の保存済みの明細を加えて、{window_first} から {window_last} までを集計しました。"
period_trimmed: "このファイルの期間は {new_first} から {new_last} までですが、クラスタは {days} 日間の購入に基づいています。そのため、{window_first} から {window_last} までの購入だけを集計しました。この期間に購入のない顧客は分類していません。"
other_purchases: "両方の表に含まれる顧客の購入回数は、クラスタ作成時が {before} 回、このファイルでは {now} 回で、期間の長さが異なるようです。明細に日付がないため補正できません。同じ長さの期間のファイルを指定するか、このファイルで分析をやり直してください。"
period_unknown: "クラスタ作成に使った明細の期間が不明です。この分類が正しいのは、このファイルが同じ長さの期間を対象としている場合だけです。"
left_out_copy: "前の行と重複している"
abundance: "0 の多い数量の列の 1 つで、種の出現量のような値です。"
ranking: "順位づけの項目の 1 つです。各行に同じ順位は 1 回ずつ現れます。"
share: "行ごとの合計が全体になる構成比の 1 つです。"
declared_order: "データ自体に順序の指定があります。"
battery: "隣り合う評定と同じ尺度です。"
cases: "列名から、度数またはウェイトと考えられます。"
key: "場所・商品・人などを表す {levels} 種類のコードが繰り返し現れます。"
years: "西暦の年で、種類ではなく時期を表します。"
serial: "整数の散らばり方が、測定値ではなく通し番号のようです。"
copy: "{sources} と同じ内容で、尺度や表記だけが異なります。"
error: "列名から、ほかの列の精度を表す標準誤差や上限・下限と考えられます。"
outcome: "列名から結果・順位・総合評価と考えられるため、クラスタの比較に使います。"
follow_up: "列名から、結果が生じるまでの期間と考えられます。"
given_label: "列名から、あらかじめ与えられた分類と考えられます。"
group_codes: "値ごとに測定値が異なりますが、値の大小の順ではないため、既存の分類のコードと考えられます。"
design: "どの値も行数がちょうど同じで、調査や実験の設計を表す列と考えられます。"
place: "緯度または経度で、種類ではなく場所を表します。"
aside_outcome: "次の列は結果や既存の分類と考えられるため、説明用にしました：{names}。"
aside_copy: "次の列はほかの列の繰り返し・区分・順位のため、説明用にしました：{names}。"
aside_fieldwork: "次の列は調査そのものの記録のため、説明用にしました：{names}。"
family_ratings: "評定 {count} 項目（{first}〜{last}）"
family_items: "{count} 項目（{first}〜{last}）"
family_rankings: "{count} 項目の順位（{first}〜{last}）"
family_abundances: "出現量 {count} 列（{first}〜{last}）"
family_shares: "構成比 {count} 列（{first}〜{last}）"
family_amounts: "数量 {count} 列（{first}、{middle} など）"
family_categories: "カテゴリの {count} 列（{first}〜{last}）"
family_mixed: "種類の異なる {count} 列（{first}、{middle} など）"
family_all: "すべて（{count} 列）"
family_choice: "{family}"
family_first: "同じ種類の列が最も充実しているまとまりです。"
family_given: "設定でこのように指定されています。"
family_taken: "クラスタは{family}で決めました。ほかの列で分類することもできます：{ways}。"
family_way: "{family}は --set family={number}"
no_such_family: "この表に {number} 番目の列のまとまりはありません。設定を省くか、次の中から 1 以上の番号で選んでください：{families}。"
edit_past_midnight: "{variable} を、午前 0 時以降も続けて数える時間数に変換しました（1:30 は 25.5）。"
edit_repeated: "{key} ごとに 1 行とし、{occasion} ごとの {measures} を列にしました。"
edit_means: "{key} ごとに 1 行とし、{measures} の平均を取りました。"
small_counts: "0 から始まる小さな整数で、範囲が列ごとに異なるため、個数と考えられます。"
family_counts: "個数 {count} 列（{first}〜{last}）"
summary: "購入記録から集計した値です。"
scored: "列名が合計や得点を表し、値もほかの列からほぼ決まります。"
when: "月・日・時などで、種類ではなく時期を表します。"
ranks: "各行に順位をつけた複数の列の 1 つです。"
family_ranks: "順位 {count} 列（{first}〜{last}）"
same_throughout: "どの時点でも同じ値の列です。クラスタは毎回測定した値で決めます。"
background: "属性の列の間に並んでいるため、クラスタの説明に使います。"
case_key: "対象を区別する列です。"
other_occasions: "{name} が {found} の行を持つ対象に、クラスタを作ったときの時点（{known}）の測定がそろっていません。該当する行を対応する時点に書き換えるか、除いてください。"
