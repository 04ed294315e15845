command_wizard: データファイルを開き、クラスタ分析のフローチャートに沿って進めます。Enter キーでおすすめを選べます。
commands: 'コマンド（それぞれ --help で詳しく表示します）:'
arguments: 引数
command_run: 質問なしで、おすすめどおりに分析します。
command_inspect: ファイルの読み込み方と変数型を表示します。
command_replay: ログの分析を再実行し、同じ結果になるか確認します。
command_resume: 中断した分析を再開します。
command_diff: 2 つのログの分岐点と、結果への影響を表示します。
command_predict: 完了した分析のクラスタに、新しい行を分類します。
command_flow: フローファイルを検査・表示・書き出しします。
command_varclus: データまたは相関行列から、変数クラスタリングを行います。
command_piecewise: 直線・2 次曲線・折れ線を当てはめます。
file: データファイル（CSV、TSV、Excel、ODS、SPSS、Stata、SAS、Parquet）
log: decisions.jsonl、またはそのフォルダ
other: 比較するもう一方のログ
dir: 完了した分析のフォルダ
action: 'check: 検査、show: 概要の表示、export: 編集用 YAML の書き出し'
flow_file: フローファイル（省略時は標準のフロー）
demo: '架空のサンプルを使います: towns、customers、parcels、survey、small-survey、members、scores'
out: 結果を保存するフォルダ（以前の結果は上書きしません）
out_predict: 作成する CSV ファイル
out_flow: 表示する代わりに作成するファイル
flow: 使用するフローファイル
vars: クラスタを決める列（ほかの列は説明用になります）
type: '列の変数型: continuous、ordinal、nominal、id、unused（複数指定可）'
method: 'おすすめの代わりに使う手法: hierarchical、kmeans、gmm、lca、mixed'
k: クラスタ数を固定します
weights: 重みの列
weight_kind: 重みの種類（省略時は、整数なら度数、それ以外は抽出ウェイト）
seed: 乱数シード（既定値 0）
set: flow.yaml の設定を変更します（複数指定可）
answers: ログ、または YAML・JSON の回答ファイルの判断を適用します
data: データファイル（場所が変わった場合）
defaults: 画面を開かず、残りをおすすめどおりに進めます
json: JSON で出力します
maxeigen: 第 2 固有値がこの値を超える間、分割します（既定値 1）
proportion: 各クラスタの説明率がこの値に達するまで分割します
maxclusters: クラスタ数の上限
y: 目的変数の列
x: 説明変数の列
knot: 折れ点の位置（複数指定可）
knots: 位置を指定しない場合に推定する折れ点の数（既定値 1）
sheet: ブックのシート名
header_row: 見出しが始まる行の番号（見出しなしは 0）
header_rows: 見出しの行数
encoding: 文字コード（utf-8、cp932 など）
separator: 区切り文字（タブは tab）
decimal: 小数点の記号（. または ,）
lang: 表示言語（省略時はシステムの設定）
help: このヘルプを表示します
usage: コマンドの指定に誤りがあります（{problem}）。`{command} --help` をご覧ください。
not_a_pair: 「{text}」は「名前=値」の形で指定してください。
no_file: データファイルを指定するか、--demo でサンプルをお使いください。
no_file_or_command: 「{name}」というファイルやコマンドはありません。パスを確認するか、`cluster-wizard --help` をご覧ください。
no_terminal: ウィザードには端末が必要です。スクリプトからは `cluster-wizard run FILE --out DIR` をお使いください。
needs_new_csv: --out には、まだ存在しない CSV ファイルの名前を指定してください（上書きはしません）。
cannot_create: '{path} を作成できません（{reason}）。別の名前を指定してください。'
out_of_memory: メモリが足りません。ほかのプログラムを閉じるか、行や列を減らしてください。
internal: "cluster-wizard の不具合です: {error}。CLUSTER_WIZARD_DEBUG=1 を付けて同じコマンドを実行し、その出力を添えてご報告ください。"
interrupted: '中断しました。再開するには: cluster-wizard resume "{folder}"'
writing: 結果の保存
saved: 'レポートはこちらです: {report}'
same: 再現できました。全 {steps} ステップで、経路・クラスタ数・分類が一致しました。
same_unfinished: ログの {steps} ステップは再現できましたが、分析は未完了です。`cluster-wizard resume` で再開できます。
using_copy: "{name} が見つからないか、このバージョンでは読み取り結果が異なるため、フォルダに保存された表のコピーを使います。"
predicted: '{rows} 行のうち {placed} 行を分類しました: {path}'
flow_sound: フローに誤りはありません（ノード {nodes} 個、エッジ {edges} 本）。
same_elsewhere: 再現できました。すべての回答を適用でき、クラスタ数と分類が一致しました。環境が異なるため、途中の数値には丸め誤差による違いがありえます。
save_elsewhere: '別の場所に保存するには: cluster-wizard resume "{folder}" --out 新しいフォルダ'
flow_names: 'フローで使えるステップ: {steps}。使える事実: {facts}。'
where: 条件に合う行だけを使う（!=、<、> も使えます）
per: 度数をこの列で割る
transpose: 行と列を入れ替える（対象が列に並んでいる場合）
exported: "{path} に書き出しました。"
command_export: 完了したフォルダから スライド、Word の文書、判定ツールを作ります
command_why: ある行がそのクラスタに入った理由と、次に近いクラスタを示します
to: pptx（スライド）、docx（Word）、typing（Excel の判定ツール）のいずれか。--lang を省略すると、フォルダを作ったときの言語になります
template: スライドのマスター、フォント、配色に使う .pptx または .potx ファイル
row: 行の名前、または 1 から数えた番号
out_export: 書き出すファイル（省略時は結果のフォルダ内）
more_notes: ほかに {count} 件の注記がレポートにあります。
more_clusters: "{k} 個すべての説明はレポートにあります。"
not_finished: "{folder} の分析は完了していません。cluster-wizard resume で完了させてください。"
not_reproduced: "{folder} の分析をデータから再現できませんでした。原因は cluster-wizard replay で確認できます。"
lift: "分析時の --where のうち、この列の条件を適用しない（複数指定可）"
