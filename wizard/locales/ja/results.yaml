plain: '{text}'
section_summary: 結果
section_data: データ
section_variable_clusters: 変数クラスタ
section_tree: 樹形図
section_history: 結合の履歴
section_criterion: 情報量基準
section_neighbours: クラス数の比較
section_repair: 対処法
section_separation: 分かれ方
section_profiles: プロファイル
section_trust: 信頼性
section_outliers: 外れ値
section_comparisons: クラスタ間の比較
section_predictors: 所属の予測
section_regression: 回帰分析
section_decisions: 判断の記録
section_branches: 試した分岐
section_methods: 論文用の「方法」
section_reproduce: 分析の再現
cluster: クラスタ {number}
class: クラス {number}
column_variable: 変数
column_type: 変数型
column_role: 役割
column_missing: 欠測
column_why: 理由
column_within_ss: クラスタ内平方和
column_starts_at_best: 最良解 / 初期値
column_state: 備考
column_n_parameters: パラメータ数
column_entropy: エントロピー
column_smallest_share: 最小クラス（推定）
column_covariance: 共分散構造
column_share: 割合
column_joined: 結合
column_rows: 行数
column_height: 高さ
column_normalised: 正規化距離
column_sprsq: セミパーシャル R²
column_ersq: 期待 R²
column_psf: 疑似 F
column_pst2: 疑似 t²
column_cluster: クラスタ
column_recurs: 再現した数
column_own: 所属クラスタとの R²
column_next: 次に近いクラスタとの R²
column_ratio: 1−R² 比
column_explained: 説明された分散
column_proportion: 説明率
column_least_proportion: 最小の説明率
column_second_eigenvalue: 第 2 固有値の最大
column_overall: 全体
column_level: 水準
column_interval: 95% 信頼区間
column_first: クラスタ
column_second: 比較相手
column_depth: 谷の深さ
column_evidence: 根拠の強さ（z）
column_finding: 判定
column_posterior: 平均所属確率
column_silhouette: シルエット
column_jaccard: 安定性
column_residual: 残差
column_row: 行
column_name: 名前
column_unusual: 外れの程度（z）
column_oddest: 最も外れた値
column_measure: 指標
column_effect: 効果量
column_effect_size: 大きさ
column_test: 検定
column_p_holm: p 値（Holm 法）
column_p_variable: 変数全体の p 値（Holm 法）
column_fitted_to: 対象
column_mean: 平均
column_se: 標準誤差
column_difference: クラスタ 1 との差
column_odds_ratio: オッズ比
column_log_odds: 対数オッズ
column_model: モデル
column_term: 項
column_estimate: 推定値
column_question: 確認事項
column_answer: 回答
column_by: 決め方
column_evidence_for: 根拠
column_note: メモ
column_method: 手法
column_trust: 信頼性
column_agreement: 最後の分岐との一致度
column_own_choices: おすすめと違う選択
rows_used: '{name}: 読み込み {read} 行、除外 {out} 行、使用 {used} 行です。'
rows_read: '{name}: {read} 行 {columns} 列です。'
histograms: 変数の分布
first_histograms: 変数の分布（{all} 個のうち最初の {shown} 個）
variables: 変数
first_variables: '{all} 個の変数のうち、最初の {shown} 個を表示しています。'
rows_left_out: '{rows} 行を除外しました（{reason}）: {labels}'
constant: '次の変数は使用した行で値が変わらないため、使っていません: {names}'
plan: 提案
other_remedies: そのほかの変更案（失う情報が少ない順）
repair_explained: クラスごとに、各変数の各水準の確率を推定する必要があります。水準の併合や変数の除外で、その数を減らせます。「情報」とは変数どうしの関連の強さで、クラスが説明するのはこの部分です。
minimum: 最小
still_decreasing: 減少中
k_axis: クラス数（k）
criterion_curve: クラス数と基準値（小さいほどよい）
criterion_explained: '{criterion} は、当てはまりのよさとクラスの少なさを両方考えた指標です。値が最も小さいところが、データに最もよく合うクラス数です。'
criterion_confirmed: 水準や変数を減らしてさらにクラスを増やしても、改善しませんでした。
fit_table: クラス数ごとの当てはまり
cic_explained: フローチャートには CIC の定義がありません。ここでは立方クラスタリング基準（CCC）の符号を反転したものと解釈しています。構造のないデータを分けた場合よりどれだけよいかを表し、k = 1 では 0 です。
fit_table_explained: LL は対数尤度です。BIC、AIC、SABIC、CAIC、ICL は小さいほどよく、エントロピーは 1 に近いほど所属がはっきりしています。「最良解 / 初期値」は、初期値（乱数、またはクラスの分割による）のうち、見つかった最良の解に達した数です。解が再現しても、よりよい解がないとは限りません。
collapsed: 縮退（対象外）
unconverged: 未収束（対象外）
covariance_spherical_equal: 球形・共通
covariance_spherical: 球形・クラス別
covariance_diag_equal: 対角・共通
covariance_diag: 対角・クラス別
covariance_full_equal: 無制約・共通
covariance_full: 無制約・クラス別
side_by_side: 前後のクラス数との比較
side_by_side_explained: '各列が 1 つのクラスで、平均または最も多い回答を示します。「k=3 #2」は、3 クラスに分けたときの 2 番目のクラスです。増えたクラスが既存のクラスの分割にすぎない場合や、ごく小さい場合は、増やす意味は大きくありません。'
metric_euclidean: ユークリッド距離
metric_manhattan: マンハッタン距離
metric_correlation: 相関距離
metric_gower: Gower距離
metric_given: 入力された距離
metric_euclidean_standardised: 標準化後のユークリッド距離
metric_euclidean_raw: 元の単位のユークリッド距離
metric_manhattan_standardised: 標準化後のマンハッタン距離
metric_manhattan_raw: 元の単位のマンハッタン距離
metric_correlation_standardised: 標準化後の相関距離
metric_correlation_raw: 元の値の相関距離
convention_distances: '{distance}をもとに、{linkage}で結合しました。距離は 2 乗せずに使っています。'
convention_squared_distances: '{distance}をもとに、{linkage}で結合しました。SAS と同様に距離の 2 乗を使い、高さはその平方根で示します。'
unconnected: サンプルは互いにつながらない {parts} 個の部分に分かれます。最上部の結合の高さは便宜的なものです。
linkage_ward: Ward法
linkage_complete: 最大距離（最長距離法）
linkage_single: 最小距離（最短距離法）
linkage_centroid: 重心距離
linkage_average: 群平均法
linkage_median: メディアン法
linkage_mcquitty: McQuitty法
linkage_flexible: 可変法
linkage_density: 密度法
linkage_twostage: 二段階密度法
linkage_eml: 最尤法（EML）
and_more: '{first} ほか{more}'
dendrogram: サンプルがまとまっていく様子
dendrogram_explained: 似ているサンプルほど短い枝でつながります。破線で切られた枝の 1 本 1 本がクラスタで、そこの枝が長いほど、はっきり分かれています。
leaves_explained: 図には上位 {leaves} 本の枝だけを示しています。「ほか5」は、その枝にさらに 5 行あるという意味です。
height_distance: 距離
height_rms_distance: 距離の 2 乗平均平方根
height_centre_distance: 中心間の距離
height_ward: Ward距離
height_radius: 近傍の半径
height_unexplained: 説明されない分散の割合
supports_ccc: CCC は k = {k} を支持します。
supports_psf: 疑似 F は k = {k} で山になります。
supports_pst2: 疑似 t² は k = {k} から減らすときに急増します。
supports_gap: 枝が最も長く続くのは k = {k} です。
supports_explained: 一致する指標が多いほど、そのクラスタ数は確かです。
supported: この指標が支持する k
history_table: 終盤の結合
history_explained: 各行は、クラスタ数が k になったときの結合です。CL5 は k = 5 のときにできたクラスタを指します。R² はクラスタで説明できるばらつきの割合、セミパーシャル R² はその結合で失われた分です。CCC
  は、R² を構造のないデータの場合と比べた指標です。
curve_ccc: CCC（山になる k が候補）
curve_psf: 疑似 F（山になる k が候補）
curve_pst2: 疑似 t²（大きな値のすぐ右の k が候補）
curve_rsq: R²（伸びが止まる k が候補）
recurrence: ほかの結合法でも現れるクラスタ
recurrence_explained: 数値は、各樹形図の枝との最大の一致度（Jaccard 係数、0〜1）です。{least} 以上を再現とみなします。
varclus_found: '{variables} 個の変数は {k} 個のクラスタにまとまります。'
varclus_sizes: 各クラスタの変数の数は {sizes} です。
varclus_share: クラスタごとに 1 つの得点にまとめると、全体の分散の {share:.1%} を説明できます。
varclus_kept: 各クラスタを代表する変数は {kept} です。
varclus_method: 相関の強い変数どうしをまとめる、変数クラスタリング（VARCLUS）を用いました。
representative: 代表
varclus_members: 各クラスタの変数
varclus_explained: 所属クラスタとの R² が高く、次に近いクラスタとの R² が低いほど（1−R² 比が小さいほど）、その変数はクラスタによく合っています。
variable_tree: 変数の樹形図
varclus_levels: クラスタ数ごとの説明率
method_hierarchical: 階層クラスタリング
method_kmeans: k-means法
method_gmm: 正規混合分布
method_lca: 潜在クラス分析
method_mixed: 混合型の潜在クラス分析
method_ward: Ward法
line_one_untested: "{rows}ではクラスタの有無を確かめられなかったため、全体を 1 つとして扱いました。"
line_one_group: "{rows}の間に、はっきりした切れ目はありません。"
line_one_by_choice: ご指定により、{rows}を 1 つのクラスタとしました。
size: "{rows}（{share:.0%}）"
line_sizes: 内訳は、{sizes}です。
line_size_range: クラスタの大きさは、最大 {largest}、最小 {smallest}です。
line_by_degree: 違いが連続的な、ひとつの集団と考えるのが自然です。
line_groups_unknown: 切れ目がないと分かったわけではありません。
line_no_split: 2 クラスタ以上への分割は推定していません。
line_traits: 違いが特に大きいのは、{names}です。
line_members: 各クラスタに含まれるサンプルをご確認ください。
line_method: '{variables} 個の変数に{method}を用いました。'
line_matrix: 距離行列に{method}を用いました。
line_left_out: "ファイルのうち {rows} 行は、どのクラスタにも分類していません。"
line_solid: "信頼性は「確か」です。{reason}"
line_tentative: 信頼性は「暫定的」です。{reason}
line_weak: この結果は根拠が弱いため、ご注意ください。{reason}
line_unchecked: 信頼性はまだ確認していません。
no_p_values: これらの変数はクラスタを作るのに使ったため、差があるのは当然で、p 値には意味がありません。
profile_plot: 変数ごとに見た各クラスタの位置
profile_axis: 全体平均からの差（標準偏差単位）
profile_explained: 0 は全体の平均で、±0.8 を超えれば大きな違いです。分布の偏った量は順位に直して示しています。
means: 平均と標準偏差（分析に用いた尺度）
heatmap: 各クラスタの応答確率
picture: サンプルの散布図（2 次元）
picture_discriminant: 1 つの点が 1 サンプルです（{rows} 行）。クラスタが最も分かれて見える向きから見た図ですので、信頼性の確認結果とあわせてご判断ください。
picture_principal: 1 つの点が 1 サンプルです（{rows} 行）。ばらつきが最も大きく見える向きから見た図で、ここで重なるクラスタも、別の向きでは分かれていることがあります。
axis_variable: （見やすくするための散らばり）
axis_variables: 変数 {number}
axis_discriminant: 判別軸 {number}
axis_principal: 第 {number} 主成分
both: 合計
density_kept: '最も近い 2 つのクラスタ: 間で行がまばらになります'
density_merged: '最も近い 2 つのクラスタ: 間にはっきりしたすき間はありません'
density_axis: 中心を結ぶ線上の位置
density: サンプルの密度
gap: すき間
pair_merged: すき間なし
pair_kept: すき間あり
pairs: 近いクラスタの組
separation_explained: 間で行がはっきりまばらになる場合を「すき間あり」とします。根拠の強さ z の基準は {needed} です（検定ではなく目安です）。{rows} 行を調べました。
trust_solid: 確か
trust_tentative: 暫定的
trust_weak: 根拠が弱い
reasons: 理由
by_cluster: クラスタごとの指標
silhouette_explained: シルエットは −1〜1 の値で、ほかのクラスタより自分のクラスタに近いほど高くなります。{rows} 行で計算しました。
jaccard_explained: "安定性は、{rows} 行のブートストラップ標本 {resamples} 個で得たクラスタとの平均一致度（Jaccard 係数、0〜1）です。"
ratio_test: "{k} クラス対 {fewer} クラスのブートストラップ尤度比検定（{rows} 行）: 対数尤度はそれぞれ {larger:,.1f} と {smaller:,.1f} で、統計量は {statistic:,.1f} です。"
second_opinion: '{method}（{rows} 行）との一致度は {index:.2f} です（調整ランド指数。1 で完全一致、0 で偶然の水準）。'
dependent: 偶然を超える関連
residuals: クラスで説明しきれない変数の組（2 変量残差）
residuals_explained: このモデルは、クラス内では変数どうしが無関係（局所独立）と仮定します。残差が 1 前後なら仮定どおりです。偶然を超える組があれば、一方を説明用にするか 1 つの変数にまとめて、やり直してください。{rows}
  行で {pairs} 組を調べました。
outliers_found: どのクラスタにもよく当てはまらない行が {rows} 行あります。分析には含めています。入力ミスがないかご確認ください。
worst_only: 外れの程度が大きい {listed} 行だけを示しています。
outlier_table: 当てはまりの悪い行
effect_negligible: ごく小
effect_small: 小
effect_medium: 中
effect_large: 大
test_welch: Welch の F 検定
test_chi_square: カイ 2 乗検定
test_monte_carlo: カイ 2 乗検定（モンテカルロ）
test_wald: Wald 検定
comparison_too_few_clusters: 行数不足のため検定なし
comparison_constant: ばらつきなし
comparison_no_spread_within: クラスタ内のばらつきなし
comparison_indistinct_classes: クラスが近すぎて補正不可
comparison_table: 分類に使わなかった変数での違い
differ_in: '{names} には、クラスタ間に偶然とはいえない違いがあります。'
differ_in_none: 分類に使わなかった変数には、偶然を超えるクラスタ間の違いは確認できませんでした。
comparisons_corrected: 効果量の η²（数値）と V（カテゴリ）は 0〜1 の値で、大きいほど差が大きいことを表します。誤分類があると差が小さく見えるため、BCH 法で補正しています。p 値は、検定した変数の数に応じて調整済みです。
comparisons_plain: 効果量の η²（数値）と V（カテゴリ）は 0〜1 の値で、大きいほど差が大きいことを表します。p 値は差が偶然で説明できるかどうかの目安で、検定した変数の数に応じて調整済みです。
outcome_means: 説明用の変数の平均
outcome_shares: 説明用の変数の割合
predictors_too_few_clusters: クラスタが 1 つのため、予測するものがありません。
predictors_indistinct_classes: クラスどうしが近すぎて、所属を予測できません。クラス数を減らしてお試しください。
predictors_too_few_rows: これらの変数がそろっている行が足りません。変数を減らしてください。
predictors_too_many_parameters: 水準の合計が多すぎます。変数を減らしてください。
predictors_separation: 特定のクラスタにしか現れない値があり、そのオッズは定まらないため空欄にしています。
predictors_not_converged: 推定が収束しませんでした。変数を減らしてください。
term_redundant: ほかの変数と重複
term_separation: 推定不可
against_level: '{name}: 「{level}」（基準「{reference}」）'
odds_table: 所属を予測する変数
odds_corrected: オッズ比が 1 を超えると、ほかの変数が同じとき、1 単位増えるごとに {reference} よりそのクラスタに入りやすくなります。3 ステップ最尤法で誤分類を補正しています（{rows} 行）。
odds_plain: オッズ比が 1 を超えると、ほかの変数が同じとき、1 単位増えるごとに {reference} よりそのクラスタに入りやすくなります。多項ロジットモデルによります（{rows} 行）。
regression_found: 全体では、{y} と {x} の関係は{model}で最もよく表せます。
says_linear: '{x} が 1 増えると、{y} は平均して {slope} 変化します。'
says_steeper: 曲線は下に凸で、{x} が大きいほど {y} の傾きが大きくなります。
says_flatter: 曲線は上に凸で、{x} が大きいほど {y} の傾きが小さくなります。
says_piecewise: '{x} が {knots} のところで折れ曲がり、{y} の傾きは左から順に {slopes} です。'
says_explained: '{y} のばらつきの {share:.0%} を説明します（{rows} 行）。'
says_close: BIC では{model}もほぼ同じくらいよく当てはまるため、形ははっきりとは決められません。
says_clear: BIC で比べると、次点の{model}よりよく当てはまります。
says_no_cause: この結果だけでは、{x} が {y} の原因だとはいえません。
model_linear: 直線
model_quadratic: 2 次曲線
model_piecewise: 折れ線
preferred: 最良
regression_too_few_points: データ点が足りません。
regression_constant_x: x にばらつきがありません。
regression_constant_y: y にばらつきがありません。
regression_knot_outside_data: 折れ点がデータの範囲外です。
regression_knots_too_close: 折れ点の間のデータが足りません。
regression_too_many_knots: 折れ点が多すぎます。
model_table: モデルの比較
coefficients: 係数（折れ線はヒンジ形式）
segments: 折れ線の区間ごとの傾き
intercept: 切片
segment_slope: 区間 {number} の傾き
knot_estimated: 折れ点 {number}（推定）
knot_given: 折れ点 {number}（指定）
knot_height: 最初の折れ点での値
line_of: '{name}: {model}'
regression_plot: 当てはめた線
as_proposed: 提案どおり
given_settings: 開始時に指定した設定
given_edits: 開始時に指定した変更
ticked: '{all} 件中 {ticked} 件を適用'
cut_at: k = {k}（高さ {height}）
setting: '{name} = {value}'
overrode: おすすめは「{advised}」でした。{reason}
item_yes: '{item} → はい。'
item_no: '{item} → いいえ。'
by_user: 自分で選択
by_default: おすすめを採用
by_flow: 自動判定
skipped: 省略
decision_table: すべての判断（行った順）
decisions_explained: 「自動判定」は、フローチャートの規則で決まったものです。
all_recommended: なし
branch_table: 結果まで進んだ分岐
branches_explained: 一致度は調整ランド指数です。分類が同じなら 1、偶然の水準なら 0 になります。
paper_data: '{rows} 件のデータを、連続変数 {continuous} 個とカテゴリ変数 {categorical} 個で分類した。'
paper_continuous: '{rows} 件のデータを、連続変数 {continuous} 個で分類した。'
paper_categorical: '{rows} 件のデータを、カテゴリ変数 {categorical} 個で分類した。'
paper_variables: 用いた変数は {names} である。
paper_matrix: '{rows} 件の対象を、距離行列に基づいて分類した。'
paper_left_out: 分析に先立ち {rows} 件を除外した（{reason}）。
paper_frequency: 各行は度数で重み付けした。
paper_sampling: 抽出ウェイトは、合計が行数になるよう調整して用いた。
paper_standardised: 連続変数は標準化した。
paper_tree: '{distance}に基づく凝集型階層クラスタリング（{linkage}）を用いた。'
paper_cut: "樹形図を {k} 本の枝に切断した。"
paper_cut_fixed: 分析者が定めた水準で、樹形図を {k} クラスタに切断した。
paper_kmeans: k-means法（初期値 {starts} 通り）を用いた。
paper_gmm: 正規混合分布モデルを EM アルゴリズムで推定した（採用したモデルの初期値は {starts} 通り）。
paper_lca: 潜在クラスモデルを EM アルゴリズムで推定した（採用したモデルの初期値は {starts} 通り）。
paper_mixed: カテゴリ指標と正規分布指標を含む潜在クラスモデルを EM アルゴリズムで推定した（採用したモデルの初期値は {starts} 通り）。
paper_covariance_equal: 共分散行列は{shape}とし、クラス間で共通とした。
paper_covariance_varying: 共分散行列は{shape}とし、クラスごとに推定した。
shape_spherical: 球形
shape_diag: 対角
shape_full: 無制約
paper_k_fixed: "クラスタ数は分析者が {k} と定めた。"
paper_k_minimum: "クラス数 1〜{tried} の適切に推定できたモデルのうち、{criterion} は {k} で最小となった。"
paper_k_decreasing: '{criterion} は、推定した最大のクラス数 {k} でも減少を続けていた。'
paper_k_elbow: クラス数 1〜{tried} のうち、{criterion} のエルボーは {k} であった。
paper_missing_model: 欠測のある行は、完全情報最尤法により分析に含めた。
paper_missing_distance: 欠測のある行は、観測された値から距離を計算して分析に含めた。
paper_merged: "そのクラスを分離の弱いものから順に併合し、{k} 個のグループとした。"
paper_stability: ブートストラップ（{resamples} 回）による各クラスタの平均 Jaccard 係数は、最小で {low:.2f} であった。
paper_ratio_test: '{k} クラス対 {fewer} クラスのブートストラップ尤度比検定（{draws} 回）は p = {p:.3f} であった。'
paper_bch: 外的変数の比較には BCH 法を用い、Holm 法で多重性を調整した。
paper_comparisons: 外的変数の比較には Welch の検定とカイ 2 乗検定を用い、Holm 法で多重性を調整した。
paper_three_step: 所属と共変量の関連は多項ロジットモデルで推定し、3 ステップ最尤法で誤分類を補正した。
paper_logit: 所属と共変量の関連は多項ロジットモデルで推定した。
paper_varclus: '{variables} 個の変数を、斜交主成分による変数クラスタリング（VARCLUS）で {k} クラスタに分割した。'
paper_regression: '{y} を {x} に最小 2 乗法で回帰し、直線・2 次曲線・折れ線の各モデルを BIC で比較した。'
paper_software: 分析には cluster-wizard {version}（乱数シード {seed}）を用いた。
reproduce_replay: このレポートのフォルダで次を実行すると、すべての手順を再実行し、結果が同じであることを確認できます。
reproduce_answers: 次のコマンドは、同じ判断をフォルダ内のデータの複製に適用します。翌年のデータなどに適用するには、data.parquet をそのファイルのパスに置き換えてください。
reproduce_facts: 'データの SHA-256: {digest}。乱数シード: {seed}。バージョン: {versions}'
method_robust: "頑健な正規混合分布"
line_distinct: "{rows}は、{k} 個のクラスタにはっきり分かれます。"
line_overlapping: "{rows}は {k} 個のクラスタに分かれます。ただし、境界がはっきりしないところがあります。"
line_continuum: "{rows}の間にはっきりした切れ目はなく、便宜的に {k} 個のクラスタに分けました。"
line_segmented: "{rows}の間にはっきりした切れ目はなく、違いは連続的です。{k} 個のセグメントに区切りました。"
line_untested: "{rows}では切れ目の有無を確かめられませんでした。{k} 個のセグメントに区切りました。"
last_possible: 推定できる上限
criterion_not_taken: "報告している分け方は、別の手法によるものです（方法の記述をご覧ください）。"
poll_gaps: "1 通りの分け方では偶然すき間が現れることもあるため、試しの分け方 {voters} 通りも調べました。そのうち {seeing} 通りで、互いにすき間で分かれたグループが得られました。"
poll_overlap: すき間のないタイプもありますが、ゆがみを考慮した 1 つの集団よりもよく当てはまります（BIC の差 {gain:.0f}）。
traits_ahead: "クラスを仮定しない {count} 個の連続的な特性のモデルのほうが、BIC が {lead:.1f} 小さくなります。"
traits_behind: "クラスを仮定しない {count} 個の連続的な特性のモデルは、BIC が {lead:.1f} 大きくなります。"
paper_k_exhausted: "{criterion} は、このデータで推定できる最大のクラス数 {k} で最小となった。"
paper_joined: "{names} には、各クラス内での関連を認めた。"
paper_distinct: 報告したどのクラスタの間にも、密度の谷が認められた。
paper_overlapping: "報告したクラスタには、密度の谷で分かれていない組があった。"
paper_continuum: "明確なグループがあるとする根拠は不十分であり、分割は便宜的なものである。"
paper_missing_filled: 欠測値は、同じ行のほかの値から予測した。
loadings: 負荷量（各変数と得点の結び付きの強さ）
after_reshaping: まとめた後（{rows} 行）の先頭
before_reshaping: 現在の表（{rows} 行）の先頭
section_reshaped: プレビュー
section_crosstab: クロス集計
section_short_form: 簡易判定
section_notes: 注記
notes: データに行った処理と、結果を読む際の留意点
count_rows: "{count} 件"
count_people: "{count} 人"
count_customers: "{count} 人"
count_prefectures: "{count} 都道府県"
count_towns: "{count} 市区町村"
quoted: 「{name}」
size_chart: 各クラスタの大きさ
card_traits: 特徴
card_who: 属性など
card_typical: 代表例
card_members: 該当（典型的な順）
row_numbers: 行番号 {text}
trait_mean: "{head}：平均 {value}（全体 {all}）。"
trait_median: "{head}：中央値 {value}（全体 {all}）。"
trait_rating: "{head}：平均 {value}、上位 2 段階 {top:.0%}（n = {base}。全体 {all}、{all_top:.0%}）。"
trait_level: 「{name}」は「{level}」が {share:.0%}（n = {base}。全体 {all:.0%}）。
trait_ticked: 「{name}」の選択率は {share:.0%}（n = {base}。全体 {all:.0%}）。
name_middling: "{name}が中程度"
name_high: "{name}が高い"
name_low: "{name}が低い"
name_yes: "{name}に該当"
name_no: "{name}に非該当"
name_level: "{name}が{level}"
name_all_high: "多くの変数で高い"
name_all_low: "多くの変数で低い"
name_all_yes: "多くの項目に該当"
name_all_no: "多くの項目に非該当"
most_telling: "{all} 変数のうち、差の大きい {drawn} 変数を示しています。"
crosstab: 分類に使った変数のクラスタ別集計
column_total: 全体
row_size: 大きさ
row_base: 回答数 n
row_mean: 平均
row_median: 中央値
row_sd: 標準偏差
row_portion: 総量に占める割合
row_top_two: 上位 2 段階
crosstab_explained: ▲▼ は全体より 10 ポイント以上、△▽ は 5 ポイント以上の差です（平均・中央値では標準偏差の 1/2、1/4 以上）。割合の分母は各列の n で、回答数の行がある変数ではその数です。
crosstab_top_two: 「上位 2 段階」は、尺度の値が大きい側の 2 つを選んだ割合です。
crosstab_weighted: "割合・平均・中央値は重み付きの値です。単に n とあるものは、重みを付けない実数です。"
short_form_found: 次の {count} 問だけで、全体の {rate:.0%}（どのクラスタでも {least:.0%} 以上）を、全問を使った場合と同じクラスタに判定できます。常に最大のクラスタと答えた場合は {guess:.0%} です。
short_form_table: 新しい回答者への質問
column_hit_rate: ここまでの質問での的中率
short_form_explained: 的中率は、質問の選択にも重み付けにも使わなかった行で測っています（5 分割交差検証）。predict コマンドには、これらの列だけのファイルも指定できます。
value_is: 「{name}」が {value}
why_in: "{row} は、クラスタ {cluster} に属します。"
why_second: 次に近いのは、クラスタ {cluster} です。
why_values: 主な決め手は、{values} であることです。
why_chances: モデルによる所属確率は、順に {own:.0%}、{second:.0%} です。
column_runner_up: 次点
column_reasons: 決め手
name_both: "{first}{second}"
as_above: 同上
paper_logged: 次の変数は {formula} に変換して用いた：{names}。
paper_disagreed: 情報量基準の最小は一致しなかった（{choices}）。
paper_errors: 標準誤差はサンドイッチ推定量により、確率の信頼区間は同じ分散をもつ Wilson 区間により求めた。
paper_sampled: この計算には、{all} 件から抽出した {rows} 件を用いた。
paper_ordinal: 順序のある項目には隣接カテゴリ・ロジットモデルを用い、切片はクラス間で共通、傾きはクラスと項目ごとに推定した。
section_sample: 標本の特徴
section_model: モデルの推定値
sample_table: 標本の特徴（N = {rows}）
class_sizes: クラスの構成比
column_class: クラス
column_model_share: モデルの推定値
column_assigned: 割り当てた行数
column_assigned_share: 割り当てた行の割合
column_assigned_to: 割り当て先
class_sizes_explained: モデルは各行を所属確率で按分しますが、割り当てでは最も確率の高いクラスに数えます。そのため 2 つの割合は異なり、論文では通常、前者を報告します。
errors_sandwich: 標準誤差には所属の不確かさを含めています。クラス数は与えられたものとしています。
errors_not_computed: モデルが大きいため、標準誤差は計算していません。purpose=model では、約 10 倍のパラメータ数まで計算します。
model_items: 項目応答確率と標準誤差
model_items_explained: 0 または 1 になった確率の標準誤差は定まらないため 0 と表示し、信頼区間は近似値としています。
model_items_plot: 項目応答確率と 95% 信頼区間
probability: 確率
model_means: クラス別の平均と標準誤差
model_means_plot: クラス別の平均と 95% 信頼区間
classification_table: 割り当て先ごとの平均所属確率
test_table: 各モデルの検定
column_ratio_p: BLRT の p
column_simulated_p: ブートストラップ p
test_table_explained: BLRT は、共分散構造が同じでクラス数が 1 つ少ないモデルに対するブートストラップ尤度比検定です（{draws} 回）。G² と χ² は、回答パターンの度数表との適合度です。度数の小さいセルが多い場合は、G² のブートストラップ p をご覧ください。
structure_table: 共分散構造ごとの {criterion}（– は推定できなかったもの）
column_p_pairs: p 値（Bonferroni 法）
residuals_calibrated: p 値は、モデルから生成して再推定した {draws} 個のデータで較正しています。
column_statistic: 統計量
column_df: 自由度
column_pair: クラスタ
contrast_table: クラスタの対比較（変数ごとに多重性を調整）
head_high: "「{name}」が高い"
head_low: "「{name}」が低い"
head_middling: "「{name}」は中程度"
head_plain: "「{name}」"
trait_above: "「{name}」が {value} を超える割合は {share:.0%}（n = {base}。全体 {all:.0%}）。"
trait_all_high: "{all} 変数のうち {count} 変数で高い値です。"
trait_all_low: "{all} 変数のうち {count} 変数で低い値です。"
trait_all_yes: "{all} 項目のうち {count} 項目で、過半数が該当します。"
trait_all_no: "{all} 項目のうち {count} 項目で、過半数が非該当です。"
name_none: "目立った特徴なし"
name_plain: "{name}"
name_above: "{name}が {value} 超"
name_more_often: "{what}の割合が高め（{share:.0%}、全体 {all:.0%}）"
name_less_often: "{what}の割合が低め（{share:.0%}、全体 {all:.0%}）"
name_with_mean: "{said}（平均 {value}）"
name_with_median: "{said}（中央値 {value}）"
name_with_share: "{said}（{level}が {share:.0%}）"
count_cases: "{count} 件"
size_weighted: "{rows}（重み付きで {share:.0%}）"
weighted: "{text}（重み付き）"
row_weighted_n: "重み付き n"
row_weighted_share: "重み付き %"
counts_are_cases: "各行は度数の分だけ数えるため、{rows} 行は {cases} 件に相当します。"
column_cases: "件数"
line_untested_cut: "{rows}については、グループの有無を検証できないまま、{k} 個のクラスタに分けました。"
rows_all_used: "{name}: {read} 行を読み込み、すべて使用しました。"
rows_made_cases: "{name}: {read} 行を読み込み、{cases} 件にまとめました。そのうち {used} 件を使用しました。"
rows_made_customers: "{name}: {read} 行を読み込み、顧客 {cases} 人分にまとめました。そのうち {used} 人を使用しました。"
rows_uncounted: "{rows} 行を除外しました（{reason}）。"
cases_left_out: "{rows} 件を除外しました（{reason}）: {labels}"
fitted_model: "各クラスタの値はモデルによる推定値で、割り当てた行を数えるクロス集計とは異なります。「全体」は各行から計算した値です。"
fitted_membership: "各行を所属確率に応じて按分した値のため、割り当てた行を数えるクロス集計とは異なります。モデルのパラメータではありません。"
fitted_rows: "割り当てた行から計算した値です。"
model_variances: "クラスごとの分散と標準誤差"
ratio_reached: "少ないほうのモデルから作った {draws} 個のデータのうち、{exceeded} 個がこの値に達しました（p = {p:.3f}）。"
ratio_unreached: "少ないほうのモデルから作った {draws} 個のデータは、どれもこの値に達しませんでした（p = {p:.3f}）。"
ratio_structure: "どちらのモデルも共分散の形は「{structure}」です（適合度の表には、各 k で最良の形だけを示しています）。"
ratio_sampled: "どちらも行の一部を抽出して推定し直したため、対数尤度は適合度の表の値とは異なります。"
gaps_all: "どの 2 つのクラスタの間にも、行がまばらになるすき間があります。"
gaps_some: "測定できたクラスタの組 {pairs} 組のうち {gaps} 組の間に、行がまばらになるすき間があります。"
gaps_none: "これらのクラスタの間に、行がまばらになるすき間は見つかりませんでした。"
poll_no_gaps: "1 通りの分け方では偶然すき間が現れることもあるため、試しの分け方 {voters} 通りも調べました。互いにすき間で分かれたグループは、どの分け方でも得られませんでした。"
ground_none: "総合すると、はっきりしたグループがあるとは言えません。"
ground_items: "グループがあると考える根拠は、すき間ではなく回答のパターンにあります。複数のクラスのほうが、1 クラスよりも回答によく当てはまります。"
ground_untested: "2 クラス以上の適切なモデルを推定できなかったため、グループの有無は検証していません。"
traits_close: "クラスを否定できるほどの差ではありませんが、クラスは尺度を区切っただけのものかもしれません。"
paper_untested: "明確なグループの有無は検証できなかった。"
paper_traits_ahead: "クラスを仮定しない {count} 個の連続的な潜在特性のモデルは、BIC が {lead:.1f} 小さかった。"
paper_rows_left_out: "表を整形する前に {rows} 行を除外した（{reason}）。"
tree_not_taken: "破線で切られた枝の 1 本 1 本が、樹形図によるクラスです。報告している分け方はこれとは別のもので、カードのメンバーとは一致しません。"
line_one_class: "選んだモデルは 1 クラスのため、{rows}を 1 つにまとめています。"
cases_uncounted: "{rows} 件を除外しました（{reason}）。"
none_ticked: "変更なし"
covariance_robust: "頑健"
section_shortlist: "候補"
not_taken: "ほかの候補"
alternative: "{label}：{brief}alternative={number} を指定すると、この分け方になります。"
named_size: "{name} — {size}"
gaps_small: "大きいクラスタの間には、行がまばらになるすき間があります。ほかに、小さすぎて測定できないクラスタがあります。"
repeats_explained: "この見込みは、同じ手法・同じクラス数を、半分ずつのデータとブートストラップ標本に当てはめ直して求めました。{solid:.0%} 以上を「確か」、{weak:.0%} 未満を「根拠が弱い」としています。クラス数そのものの正しさを示すものではありません。"
table_sampled: "表の値は、{all} 件から抽出した {rows} 件についてのものです。"
robust_table_explained: "LL は標準化したデータの対数尤度です。BIC と AIC は小さいほどよい値です。共分散は縮小して推定していますが、パラメータはすべて数えているため、少ないクラス数を選びがちです。"
lone_branches: "1 行だけの枝はクラスタとせず、最も近いクラスタの色で示しています。"
metric_euclidean_evened: "ゆがみをならして標準化した値のユークリッド距離"
metric_manhattan_evened: "ゆがみをならして標準化した値のマンハッタン距離"
metric_correlation_evened: "ゆがみをならして標準化した値の相関距離"
paper_evened: "分布のゆがみは Yeo-Johnson 変換でならした。"
paper_axes: "変数は上位 {axes} 個の主成分に縮約した。"
paper_clipped: "標準偏差の {reach} 倍を超える値は、その値に切り詰めた。"
paper_items_scored: "順序尺度は得点、名義尺度はダミー変数として扱った。"
paper_items_unrelated: "次の項目は、ほかの変数と関連がないか、ほかの項目と重複するため、分割には用いなかった：{names}。"
paper_robust: "頑健な正規混合分布（自由度 {freedom} の多変量 t 分布を成分とし、各共分散を共通の共分散へ縮小したもの）を、k-means法と Ward法を初期値として EM アルゴリズムで推定した。"
paper_rival: "複数の手法を比較し、{method}による分割を採用した。"
paper_k_advised: "採用したのは、クラス数 {k} のモデルである。"
paper_shortlist: "この分割は、試行的な当てはめが示したグループとの一致度（調整ランド指数）で絞った、最大 3 つの候補の 1 つである。"
paper_segments: "この分割は、最小セグメントの大きさと、試行的な当てはめとの一致度（調整ランド指数）で絞った、最大 3 つの候補の 1 つである。"
paper_strays: "孤立した {rows} 件はクラスタとせず、最も近いクラスタに割り当てた。"
paper_repeats: "これらと無作為な半数への再推定を平均すると、{repeats:.0%} の対象が対応するクラスタに分類された。"
also: "そのほかの留意点"
overrode_cut: "おすすめとは別の分け方です（{reason}）。"
ground_groups: "全体として、{k} 個ほどのグループがあると考えられます。"
name_first: "{name}を上位に挙げる"
name_last: "{name}を下位に挙げる"
head_first: "「{name}」の順位が上位"
head_last: "「{name}」の順位が下位"
paper_hellinger: "出現量には Hellinger 変換（Legendre & Gallagher, 2001）を施し、各値を行の合計に対する割合の平方根とした。欠測は出現なしとして扱った。"
metric_euclidean_hellinger: "Hellinger 距離"
metric_manhattan_hellinger: "Hellinger 変換後のマンハッタン距離"
metric_correlation_hellinger: "Hellinger 変換後の相関距離"
paper_hand_joined: "その後、分析者の判断で {count} 個のクラスタを統合し、{k} 個とした。"
paper_hand_split: "その後、分析者の判断で 1 つのクラスタを k-means 法により 2 分し、{k} 個とした。"
try_brief: "{k} クラスタ（{shares:.0%}）。{method}、{variables} 変数。"
try_by_hand: "{k} クラスタ（{shares:.0%}）。{method}、{variables} 変数、手作業の変更あり。"
moves: "A から B への行の移動"
moves_none: "分類対象外"
moves_unknown: "2 つの結果は対象が異なるため、行を対応づけられません。"
moves_only: "{side} だけで分類に使った変数：{names}。"
try_own: "選んだ内容：{answers}"
