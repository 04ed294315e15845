distance: サンプル間の距離
standardize: 変数を標準化する
squared: 群平均法で距離の 2 乗を使う（SAS 方式）
beta: 可変法の β
neighbours: 密度法の近傍数（空欄で自動）
k: クラス数を固定する（空欄で探索）
max_k: クラス数の上限
patience: 改善しない回数がこれに達したら止める
stop: 最小（minimum）かエルボー法（elbow）か
covariance: クラスの形（共分散構造）
starts: 初期値の数
resamples: 再標本化の回数（0 で省略）
min_rows_per_parameter: パラメータ 1 個あたりの最小行数
names: 各クラスタの名前
predictors: 予測に使う変数
regression_y: 目的変数 y
regression_x: 説明変数 x
knots: 折れ点（カンマ区切り、空欄で推定）
knot_count: 推定する折れ点の数
maxeigen: 第 2 固有値がこれを超えたら分割（MAXEIGEN）
proportion: 説明率がこれに達するまで分割（PROPORTION）
maxclusters: クラスタ数の上限（MAXCLUSTERS）
min_k: 'セグメント数の下限（空欄: 3。2 タイプに分かれるデータでは 2）'
min_share: 最小のセグメントの割合（0.05 は 5%）
ordinal: 評定の順序を利用する
reference_class: 基準にするクラスタ（空欄なら最大のもの）
even_out: "先にゆがみをならす"
