bad_setting: 設定 {name} に「{value}」は指定できません。{allowed}
unknown_setting: '{name} という設定はありません。次のいずれかを指定してください: {known}'
one_of: '次のいずれかを指定してください: {values}'
whole_number: '{least} 以上 {most} 以下の整数を指定してください。'
number: '{least} 以上 {most} 以下の数値を指定してください。'
list: カンマで区切って指定してください。
column_name: 列の名前を指定してください。
faults: フローファイルに {count} 件の誤りがあります。修正してから、`cluster-wizard flow check` でご確認ください。
unreadable: '{path} を開けません({reason})。パスをご確認ください。'
not_utf8: '{path} は UTF-8 のテキストではありません。UTF-8 で保存し直してください。'
too_large: YAML ファイルが 1 MB を超えているか、入れ子やエイリアスが多すぎます。`cluster-wizard flow export` の出力から作り直してください。
not_yaml: '{line} 行目を YAML として読めません({problem})。字下げと引用符をご確認ください。'
newer: このフローの形式は {found} ですが、この版で読めるのは {known} までです。cluster-wizard を更新してください。
malformed: '最上位の構成がフローの形式と異なります: {problem}'
malformed_node: 'ノード {node}: {problem}'
repeated_key: '{line} 行目: キー {name} が重複しています。'
at_node: 'ノード {node}: {fault}'
setting_is_fact: 設定 {name} はファクトと同じ名前です。名前を変えてください。
unknown_start: 開始ノード「{name}」がありません。
unknown_target: 行き先のノード {name} がありません。
unreachable: 'ノード {node}: 開始ノードから到達できません。'
no_end: 'ノード {node}: ここから終了ノードへ進む経路がありません。'
one_kind: check、rules、ask、do、end のうち、ちょうど 1 つが必要です。
unknown_step: '{name} というステップはありません。使えるステップ: {known}'
unknown_question: '{name} という質問はありません。options を書くか、次のいずれかを指定してください: {known}'
unknown_section: '{name} というセクションはありません。使えるセクション: {known}'
unknown_name: '{name} というファクトや設定はありません。文字列と比べるときは、一重引用符で囲んでください。'
unknown_answer: おすすめの回答 {name} が選択肢にありません。
wrong_exit: '`to` はステップと選択肢のない質問にだけ必要です。options は質問にだけ書けます。'
no_default_branch: check の分岐は、最後の 1 つだけを `if` なしにしてください。
no_default_advice: '`recommend` の最後には `if` のない項目が必要です。'
bad_condition: 「{condition}」は、rows < large_n のような 1 つの比較になっていません。
never_holds: 「{condition}」は比べられない値どうしの比較です。つづりと記号をご確認ください。
missing_translation: 「{text}」の翻訳({language})がありません。
placeholder_in_title: ノードや選択肢の text にはプレースホルダーを書けません。`about` か `means` に移してください。
remark_without_text: '`trust` や `notice` のある分岐には text が必要です。'
any_number: 数値を指定してください。
number_from: '{least} 以上の数値を指定してください。'
unknown_text: '`texts` に {name} がありません。追加するか、その場に文を書いてください。'
