chart_ST: クラスタ分析開始
chart_Condition1: 変数型の確認
chart_Condition2: N数
chart_Operation1: 階層クラスタリング
chart_Operation2: 非階層クラスタリング
chart_Distance1: 最小距離 (最短距離法)
chart_Distance2: 最大距離 (最長距離法)
chart_Distance3: 重心距離
chart_Distance4: Ward法
chart_Algorithm1: k-means法
chart_Algorithm2: 正規混合分布
chart_Algorithm3: 潜在クラス分析
chart_Error1: パラメータ数の確認
chart_Conversion1: 水準数を減らす
chart_Conversion2: 変数を減らす
chart_Criterion0: 目で判断
chart_Criterion1: CIC
chart_Criterion2: AIC・BIC
chart_Criterion2LCA: AIC・BIC
chart_Adjustment1: 閾値を上下させる
chart_Adjustment2: クラス数を1増やす
chart_Summary1HC: 平均を推定
chart_Summary1KM: 平均と標準偏差
chart_Summary3KM: クラスタに分類
chart_Summary1LCA: プロファイル
chart_Summary2LCA: 所属確率と分類
chart_ED: クラスタ分析完了
chart_StratifiedAnalysis: クラスタごとの分析
title: クラスタ分析レポート
page_title: '{name} のクラスタ分析レポート'
contents: 目次
table: 表 {number}
figure: 図 {number}
footer: "cluster-wizard {version} で作成しました。図は「figures」フォルダに、表は report.xlsx にもあります。このブックと assignments.csv にはデータが入っているため、元データと同様にお取り扱いください。"
route: 分析の手順
flowchart: フローチャートと、今回たどった経路
passed: '通った順（繰り返しは省略）: {steps}'
taken: たどった経路
not_taken: 通らなかった経路
leads_back: 戻って繰り返す
cut_line: 切る位置（閾値）
assignments: 分類結果
lower: '{name} 下限'
upper: '{name} 上限'
rows_in_csv: '{rows} 行では {most} セルを超えるため、このシートには載せていません。同じフォルダの assignments.csv をご覧ください。'
arrow_Condition1_Condition2: すべて連続尺度
arrow_Condition1_Error1: 名義・順序尺度
arrow_Condition2_Operation1: "{rows} 未満"
arrow_Condition2_Operation2: "{rows} 以上"
arrow_Error1_Algorithm3: 問題なし
arrow_Error1_Conversion1: 多過ぎる
arrow_Criterion0_Summary1HC: ちょうどいい
arrow_Criterion1_Adjustment2: 減少中
arrow_Criterion2_Adjustment2: 減少中
arrow_Criterion2LCA_Error1: 減少中
arrow_Criterion1_Summary3KM: 最小
arrow_Criterion2_Summary2LCA: 最小
arrow_Criterion2LCA_Summary2LCA: 最小
found_distinct: 判定：はっきり分かれた {k} クラスタ
found_overlapping: 判定：重なり合う {k} クラスタ
found_continuum: 判定：切れ目のない連続体
note: 注）
holds_data: "このブックにはデータが入っています。最後のシートには、除外した行も含めて各行とその名前が載っています。元データと同様にお取り扱いください。"
chart_Join: "クラスの統合"
