cover: "{rows}を {k} 個のクラスタに分類"
source: "{name} のクラスタ分析"
clusters: クラスタとその大きさ
sizes: 最大のクラスタは {largest}、最小は {smallest}です。
same_size: どのクラスタも同じ大きさで、{size}です。
shades: ▲ は全体よりかなり高い、△ は高い、▽ は低い、▼ はかなり低いことを示します。割合は、回答のあったものに対する値です。
weighted: 数値は重み付きです。
most_compared: "{all} 変数のうち、違いの大きい {shown} 変数を示しています。"
cluster: "クラスタ {number}：{name}"
bar_mean: "平均 {value}（全体 {all}）"
bar_median: "中央値 {value}（全体 {all}）"
bar_above: "{value} 超：{share:.0%}（全体 {all:.0%}）"
bar_level: "{level}：{share:.0%}（全体 {all:.0%}）"
"yes": 該当
plain: 「{name}」は、{figures}。
axis: 全体平均からの差（標準偏差単位）
keep_in_mind: ご留意いただきたい点
next: ご提案
next_solid: このクラスタをもとに施策を検討し、反応に違いがあるかを小規模にお試しください。
next_tentative: 仮説としてご活用いただき、大きな判断の前には新しいデータでお確かめください。
next_weak: このクラスタだけを根拠に判断するのはお控えください。分ける数を減らすか、データを増やすことをお勧めします。
small: "{clusters} は {fewest} 件に満たないため、特徴は参考程度にご覧ください。"
distinct: クラスタの間には切れ目があり、境界はデータから決まったものです。
overlapping: 境界がはっきりしないクラスタがあり、境界付近ではどちらに入ってもおかしくありません。
continuum: 境界は 1 つの集団を区切ったものです。境界のすぐ両側では、大きな違いはありません。
slices: 回答は連続的な尺度でも同じ程度以上に説明できます。クラスタは別々のタイプではなく、その尺度の区切りかもしれません。
untested: 本当に別々のグループがあるかどうかは、確かめられていません。
dissolves: "{clusters} はほとんど再現しないため、判断の根拠にするのはお控えください。"
stability: クラスタごとの再現性
stability_explained: データを無作為に抽出し直して、分析を {resamples} 回繰り返しました。棒は、最も近いクラスタとの重なりの平均です。100% は、顔ぶれが完全に同じことを表します。
hit_rate: "{count} 項目だけで、{rate:.0%} を全項目の場合と同じクラスタに判定できます。"
ask: 判定に使う項目
collect: 必要な項目
then: 判定の方法
use_tool: Excel の判定ツールに入力すると、クラスタとその確からしさが表示されます。
all_variables: 新しいデータは、同じ {count} 個の変数で分類します。
use_predict: 元のデータと同じ形式のファイルをご用意ください。cluster-wizard の predict コマンドで、各行のクラスタを判定できます。

template_unused: テンプレートを使えるのはスライドだけです。指定を外すか、pptx 形式で書き出してください。
template_unreadable: テンプレート「{path}」を読み込めません（{reason}）。パスをご確認ください。
template_not_powerpoint: 「{path}」は、テンプレートとして使える PowerPoint ファイルではありません。PowerPoint で開き、パスワードを付けずに .pptx か .potx で保存し直してください。
template_no_layout: テンプレート「{path}」には、上にタイトルがあり、その下に本文を置けるレイアウトがありません。PowerPoint の［表示］→［スライド マスター］で、「タイトルとコンテンツ」などのレイアウトを追加してください。
