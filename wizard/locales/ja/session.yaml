taken: '{folder} には以前の結果があり、上書きはしません。{free} など、別のフォルダを指定してください。'
unwritable: '{folder} に書き込めません（{reason}）。開いているファイルを閉じるか、空き容量を増やすか、別のフォルダをお選びください。'
no_folder: 結果を保存するフォルダが決まっていません。フォルダを指定してください。
data_changed: データが変更されています。{name} の SHA-256 がログと一致しません。
no_data: データファイル {name} が見つかりません。--data でパスを指定してください。
damaged_model: 保存されたモデルが壊れています（{problem}）。分析をやり直して作り直してください。
bad_edit: 変数型は continuous、ordinal、nominal、id、unused のいずれか、重みは列の名前、重みの種類は frequency か sampling を指定してください（{problem}）。
bad_seed: シードに {seed} は使えません。0 以上 4,294,967,295 以下の整数を指定してください。
no_clusters: この分析では行のクラスタは作られません。相関行列には wizard.varclus を、回帰のみには wizard.piecewise をお使いください。
nothing_to_predict: この分析には、新しい行を分類するためのモデルがありません。model.json のある、完了したクラスタ分析のフォルダを指定してください。
no_sklearn: 手法 {method} に対応する scikit-learn の推定器はありません。predict か、混合分布なら to_stepmix をお使いください。
no_stepmix: StepMix で扱えるのは混合分布だけです（今回の手法は {method}）。predict か、k-means法なら to_sklearn をお使いください。
newer_model: このモデルの形式は {found} ですが、この版で読めるのは {known} までです。cluster-wizard を更新してください。
copy_changed: data.parquet が編集されており、分析時の {name} の内容と一致しません。元に戻すか、元のファイルで再現してください。
assignments_changed: 'assignments.csv が編集されています（{where}）。作り直すには: cluster-wizard resume フォルダ --out 新しいフォルダ'
rows_or_copy_changed: assignments.csv と data.parquet が一致せず、どちらかが編集されています（{where}）。--data で元のファイルをご指定ください。
differs_unreadable: '保存時の形式で読み込めません: {problem}'
differs_rows: '{rows} 行のはずが {saved} 行です'
differs_column: 列 {name} が追加または削除されています
differs_cell: '{name} が {rows} 行で異なり、最初は {row} 行目です'
read_differently: '{name} は変更されていませんが、ログを記録したバージョンとは読み取り結果が異なります。修正した読み取りの不具合は CHANGELOG.md に記載しています。'
no_stepmix_joined: StepMix には、クラス内で項目どうしの関連を認めるモデルがありません。predict を使うか、most_joined_pairs=0 を指定してください。
by_short_form: このファイルには簡易判定用の {count} 問だけが含まれています。全問で分類した場合と一致する割合は、約 {rate:.0%} です。
no_such_row: 「{row}」という行はありません。行の名前か、1〜{rows} の番号をご指定ください。
unknown_export: 「{kind}」形式では書き出せません。ファイル名の末尾を .pptx、.docx、.xlsx のいずれかにしてください。
exists: "{path} はすでに存在するため、上書きしません。{free} など、別のファイル名を指定してください。"
holds_data: "assignments.csv と report.xlsx には、名前を含む全行のデータが入っています。元データと同様にお取り扱いください。"
