cannot_advance: 回答を待っているか、すでに終了しています。
cannot_skip: このステップは省略できません。
no_question: 回答を待っている質問はありません。
no_decision: 経路の {index} 番目は、回答した質問ではありません。
refused: '{reason}'
plain: '{text}'
endless: フローが無限ループしています。ノード {node} を {visits} 回通っても終了しません。フローファイルでループの出口を作ってください。
k_runs_away: フローが無限ループしています。k が {most} を超えても増え続けます。trial_k >= max_k などの判定を加えてください。
too_early: 「{name}」がまだ作られていない段階で、それを使うステップに進みました。フローファイルのノードの順序をご確認ください。
too_few_rows: 使える行が {rows} 行しかありません。クラスタ分析には {fewest} 行以上必要です。ファイルと見出し行をご確認ください。
constant: '{names} はすべての行で同じ値のため、分類に使えません。値にばらつきのある変数を選んでください。'
no_variables: クラスタを決める変数がありません。値にばらつきのある数値かカテゴリの列を、1 つ以上選んでください（--vars、--type）。
left_because: '{name}: {reason}'
needs_numbers: k-means法に使えるのは連続尺度だけです。変数型を変えるか、潜在クラス分析をお使いください。
k_too_large: '{rows} 行を {k} クラスタには分けられません。1 から {rows} の間で指定してください。'
too_wide_for_full: 共分散 full で扱える変数は {most} 個までです（現在 {variables} 個）。covariance=diag にするか、変数を減らしてください。
tree_weights: 階層クラスタリングでは重みを使えません。ほかの手法を選ぶか、重みの指定を外してください。
tree_too_large: この方法で扱えるのは {most} 行までです（現在 {rows} 行）。行数の制限がない k-means法をお使いください。
faulty_matrix: 距離行列のようですが、{row} と {column} のセルが空欄か負、または対称でないため、通常の表として読み込みました。距離として使うには、そのセルを修正してください。
scored: "次の回答は、等間隔の得点として扱いました: {names}。"
only_describe: '次の変数はこの手法では使えないため、説明用にしました: {names}'
redundant: '次の変数はほかの変数から計算できるため、モデルから除きました: {names}'
representatives: '{before} 個の連続尺度の変数を、変数クラスタの代表 {after} 個に絞りました。'
cannot_cluster_variables: 変数クラスタリングには、ばらつきのある数値の列が 2〜{most} 個必要です（現在 {variables} 個）。変数を選び直してください。
unknown_pairs: '{pairs} 組の変数は共通する行が少ないため、無相関とみなしました。'
not_describing: "予測に使えるのは、グループの説明だけに使う変数のうち、水準数が 50 以下で個人を特定しないものです。次の変数は該当しません: {names}。"
regression_needs_both: 回帰には 2 つの変数が必要です。y と x の両方を選んでください。
not_numbers: '{name} は数値ではないため、回帰に使えません。ほかの列を選んでください。'
cannot_regress: '{y} を {x} で回帰できません。{problem}ほかの変数を選んでください。'
knot_outside: 折れ点は {x} の範囲（{low}〜{high}）の内側に指定してください。指定しなければ推定します。
remedy_merge: '{variable} の「{level}」（{share:.0%}）を「{into}」に併合します。パラメータは {before} 個から {after} 個になり、失う情報は {loss:.1%} です。'
remedy_drop: '{variable} を除きます。パラメータは {before} 個から {after} 個になり、失う情報は {loss:.1%} です。'
bad_answer: 「{question}」への回答の形式が正しくありません（{problem}）。回答の形式は docs/commands.md をご覧ください。
not_an_option: 'この表では、「{question}」に「{value}」は選べません。次から選んでください: {known}。変数型が違う場合は --type で変更できます。'
blocked: 「{option}」は選べません。{reason}
first_open: 通常のおすすめがこの表では使えないため、使えるもののうち最初の選択肢です。
proposed_variables: '{defining} 個の変数（連続 {continuous}、順序 {ordinal}、名義 {nominal}）でクラスタを決めます。そのほかの列は {others} 個です。'
only_informs: お知らせのみで、選ぶ必要はありません。
safe_defaults: おすすめの項目には、あらかじめチェックを付けています。元のファイルは変更しません。
ticked_plan: チェック済みの項目が、失う情報の最も少ない案です。選んだ変更のあとで、もう一度判定します。
no_remedy_chosen: 何も選ばれていません。1 つ以上選ぶか、前に戻ってここまでの最良のクラス数を採用してください。
suggested_cut: "この樹形図は {k} 個に分けるのが最もよく、ばらつきの {rsq:.0%} を説明します。"
bad_cut: クラスタ数（k）か、0 以上の高さ（height）のどちらかを指定してください。
k_minimum: '{criterion} は k = {k} で最小（{value:,.1f}）になり、k = {tried} まで増やしても改善しませんでした。'
k_decreasing: 最後に推定した k = {k} でも、{criterion} は減少中でした。
k_elbow: k = {k} を過ぎると {criterion} の減少幅が小さくなります（エルボー法）。
k_option: "{k} グループ"
k_against: "{criterion} {gap:+,.1f}。"
k_unusable: この推定は、少数の同じ値に縮退したか、収束しませんでした。
form_unchanged: 必要な項目だけ変更してください。ほかはそのままです。
unused_answers: '次の質問には進まなかったため、その回答は使っていません: {nodes}'
dropped: 'モデルを推定できるようにするため、次の変数を除いて説明用にしました: {names}'
unknown_items: '「{question}」に {names} という項目はありません。指定できる項目: {known}'
bad_record: ログの記録内容が正しくありません（{problem}）。ログを元に戻してください。
no_starts: 手法 {method} には増やせる初期値がありません。フローファイルのノードの順序をご確認ください。
k_splits_twins: 互いに異なる行が {rows} 通りしかないため、{k} クラスタには分けられません。{rows} 以下をご指定ください。
empty_classes: モデルの {classes} クラスのうち {empty} クラスには該当する行がないため、結果には含めていません。このデータには、より少ないクラス数が適しています。
names_dropped: 以前の名前のうち {names} は、プロファイルの対応するクラスタを確認できなかったため、使っていません。
k_exhausted: '{criterion} は k = {k} で最も小さく、このデータではこれ以上のクラス数を推定できません。'
joined: '次の項目にはクラスでは説明できない関連があるため、クラス内での関連を認めたモデルにしました: {names}'
min_above_max: セグメント数の下限（{fewest}）が上限（{most}）を超えています。min_k を下げるか、max_k を上げてください。
ordered: 回答ごとの確率をクラス別に推定するには行数が足りないため、評定の順序を利用したモデルにしました。
bad_reference: 基準にするクラスタは 1〜{k} の範囲でご指定ください。
shares: "{shares:.0%}"
weighted_shares: "{shares:.0%}（重み付き）"
two: "{first}{second}"
sizes: "{shares}。"
sizes_and_traits: "{shares}。違いが大きいのは{names}です。"
k_joined: "{label}（{classes} クラスを統合）"
k_own: "{criterion} が選ぶクラス数です。"
k_lone: "1 行だけのクラスができてしまいます。"
advised_groups: "多くの試しの当てはめが示すクラスタと、最もよく一致します。"
advised_classes: "回答はいくつかのタイプに分かれ、このクラスが最もよく当てはまります。"
advised_segments: "はっきりした切れ目がないため、分ける数は自由に選べます。{k} 個なら施策に使いやすい数です。"
advised_in_range: "データには {groups} 個ほどのクラスタがあります。ご希望の数と大きさに合う分け方のうち、これが最もよく沿っています。"
advised_as_set: "設定により、候補の {number} 番目を選びます。"
other_cuts: "ほかの候補は{others}です。"
no_alternative: "この場合の候補は {count} 個のため、{asked} 番目はありません。alternative には {count} 以下をご指定ください。purpose=model や advice=false では候補を作らず、k を指定した場合も多くは候補が 1 つです。"
k_by: "{method}による {label}"
numbered: "（{number}）{label}"
nearly_all: "ほぼすべて"
in_ten: "10 件中およそ {tenths} 件"
advised_untested: "クラスタの有無は確かめられないため、分ける数は自由に選べます。{k} 個なら施策に使いやすい数です。"
items_unused: "次の変数は、ほかの変数と関連がないか重複するため、分類には使っていません：{names}。"
k_segments: "{k} セグメント"
k_evened: "ゆがみをならした場合の {label}"
k_unevened: "ゆがみをならさない場合の {label}"
cut_advised: "{label}がおすすめです。{reason}"
