unknown: '{name} というサンプルはありません。次から選んでください: {known}'
about_towns: '36 の町（架空データ）: 行数が少ないので階層クラスタリング'
about_customers: '600 人の顧客（架空データ）: 正規混合分布'
about_parcels: '400 個の荷物（架空データ）: k-means法'
about_survey: '900 人のアンケート（架空データ）: 潜在クラス分析'
about_small_survey: '90 人のアンケート（架空データ）: パラメータが多過ぎる場合の対処'
about_members: '500 人のジム会員（架空データ）: 連続尺度と名義尺度の混在'
about_scores: '400 人のテスト結果（架空データ）: はっきりしたまとまりがない例'
columns_towns: 名前; 平均年齢; 農業従事者[%]; 通勤時間[分]; 家賃指数
town: 町
columns_customers: 顧客ID; 月間来店回数; 平均購入額[百円]; 割引品の割合[%]; ネット注文の割合[%]
columns_parcels: 長さ[cm]; 幅[cm]; 質量[kg]
columns_survey: 回答者ID; 価格を比べる; セールを待つ; 新商品を試す; 流行を追う; 地元の品を買う; 過剰包装を避ける
columns_small_survey: 価格を比べる; セールを待つ; 新商品を試す; 流行を追う; クーポンを使う; ブランドを重視する
columns_members: 年齢; 滞在時間[分]; 月間利用回数; 利用時間帯; レッスン参加; プール利用
columns_scores: 読解; 作文; 計算
agreement: 全くそう思わない; あまりそう思わない; どちらともいえない; ややそう思う; とてもそう思う
times: 朝; 昼; 夜
yes_no: はい; いいえ
