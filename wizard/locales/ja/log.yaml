unreadable: ログ {path} を開けません({reason})。decisions.jsonl か、それを含むフォルダを指定してください。
too_large: '{path} は {megabytes} MB を超えており、ログとしては大きすぎます。decisions.jsonl を指定してください。'
newer: このログの形式は {found} ですが、この版で読めるのは {known} までです。cluster-wizard を更新してください。
not_a_log: '{path} は cluster-wizard のログではありません({problem})。decisions.jsonl を指定してください。'
damaged: '{path} の {line} 行目が壊れています({problem})。ファイルを復元するか、その行以降を削除してから再開してください。'
bad_answers: '{path} には、「linkage: complete」のように、ノードごとに回答を 1 つずつ書いてください。'
route_differs: '{line} 行目: ログは {logged} に進んでいますが、今回は {found} に進みました。'
cannot_repeat: '{line} 行目: {node} を再現できません。{reason}'
differs: '{line} 行目({node}): {name} はログでは {logged}、今回は {found} です。'
version_differs: '{name} のバージョンが異なります（ログ: {logged}、現在: {found}）。'
diff_data: 'データの内容が異なります(A: {a}、B: {b})。'
diff_flow: フローファイルが異なります。
diff_start: '開始時の {name} が異なります(A: {a}、B: {b})。'
diff_route: 経路が分かれています。A は {a} へ、B は {b} へ進みました。
diff_answer: '質問 {node} で分かれています。A: {a}。B: {b}。'
diff_check: '判定 {node} で分かれています。A: {a}。B: {b}。'
diff_evidence: '経路と回答は同じです。最初に異なる値は {node} の {name} です(A: {a}、B: {b})。'
diff_shorter: '{steps} ステップまでは同じで、{which} はそこで終わっています。'
diff_none: 経路、回答、計算結果はすべて同じです。
chosen_by_user: '{value}(利用者が選択)'
chosen_by_default: '{value}(おすすめどおり)'
with_note: '{chosen}、メモ「{note}」'
tested: '{fact} = {value}、条件 {sign} {against}'
turn: '{to} へ({tests})'
diff_unfinished: 未完了の分析があるため、結果は比較できません。
diff_same_result: 結果は同じです。
diff_result: '結果: {name} が異なります(A: {a}、B: {b})。'
diff_same_partition: '結果: すべての行が同じクラスタに分類されています。'
diff_partition: '結果: 行の分類が異なります。'
unknown_questions: '{path} にある {names} は、フローの質問ではありません。指定できる質問: {known}'
not_carried: '次の回答のうち、以前の表での位置で行や水準を指定した部分は引き継いでいません: {nodes}'
