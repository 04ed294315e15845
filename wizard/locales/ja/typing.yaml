# The short form's rule, in the report and in the workbook
points: 回答ごとの得点
start: 基礎点
any_question: 各質問
blank: 無回答
answer: 回答
value: 値
rule: クラスタごとに、基礎点に各回答の得点を足します。数値の質問では、その行に示した式を得点に掛けてから足してください。合計が最も高いクラスタが判定結果です。
rule_elsewhere: 判定ツール（export --to typing）と predict コマンドも、この規則で判定します。
hit_rates: 簡易判定のクラスタ別の的中率
hit_rate: 的中率
hit_rate_explained: クラスタ別の的中率は、そのクラスタの行のうち、これらの質問だけで同じクラスタに判定できた割合です。規則の作成に使わなかった行で測っています（5 分割交差検証）。

# The workbook
title: 判定ツール
sheet_one: 個別判定
sheet_many: 一括判定
sheet_rule: 判定規則
sheet_lists: 参照リスト
how_one: 黄色のセルに回答を入力すると、その下にクラスタが表示されます。空欄の質問は、平均的な回答として扱います。
how_many: "最初の黄色のセルに、見出しの行ごと表を貼り付けてください。列は見出しで探しますので、順序が違っても、ほかの列があってもかまいません。数式は {rows} 行分あります。足りない場合は、最後の行全体を下へコピーしてください。"
question: 質問
hint: 入力方法
choose: リストからお選びください。
one_of: "{answers} のいずれかです。"
number: 数値を入力してください。
number_in: 数値（単位：{unit}）を入力してください。
made_from: "{names}から求めた値です。"
sure: 確からしさ
chance: この回答者が該当する確率
note: 備考
unknown: 選択肢にない回答です（{name}）。修正するか、空欄にしてください。
not_an_amount: 判定に使える数値ではありません（{name}）。修正するか、空欄にしてください。
far: 分析した範囲から大きく外れた値です（{name}）。値と単位をご確認ください。
some_blank: 無回答があるため、判定の精度が下がります。
no_column: 「{name}」という見出しの列が、ちょうど 1 つ必要です。見出しの行をご確認ください。

# Why there is no workbook
no_clusters: この結果は行をクラスタに分けていないため、判定ツールは作成できません。2 クラスタ以上に分けた結果をご指定ください。
no_short_form: "この結果には簡易判定がないため、判定ツールは作成できません。簡易判定には、クラスタを決める変数が {variables} 個以上、行が {rows} 行以上あり、列が極端に多くないことが必要です。すべての変数で新しい行を分類するには、次のコマンドをお使いください：cluster-wizard predict DIR FILE --out CSV"
not_answers: "「{name}」は多くの列から計算した得点のため、判定ツールには入力できません。回答そのものを使って分析し直すか、次のコマンドで分類してください：cluster-wizard predict DIR FILE --out CSV"
names_people: 「{name}」の回答は個人名の可能性があり、判定ツールに一覧で載ってしまいます。この列を除いて分析し直すか、差し支えなければ --set name_rows=true を付けて分析してください。
