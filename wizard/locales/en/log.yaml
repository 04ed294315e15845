unreadable: 'Cannot open the log {path}: {reason}. Give the path of a decisions.jsonl, or of its folder.'
too_large: '{path} is over {megabytes} MB, which no log is. Give the path of a decisions.jsonl.'
newer: This log has format {found}, and this version reads up to {known}. Upgrade cluster-wizard.
not_a_log: '{path} is not a log of cluster-wizard ({problem}). Give the path of a decisions.jsonl.'
damaged: Line {line} of {path} is damaged ({problem}). Restore the file, or delete from that line on and resume it.
bad_answers: '{path} must give each node one answer, as in "linkage: complete".'
route_differs: 'Line {line}: the log goes on to {logged}, but the walk is now at {found}.'
cannot_repeat: 'Line {line}: {node} cannot be repeated. {reason}'
differs: 'Line {line}, at {node}: {name} was {logged} and is now {found}.'
version_differs: 'Version of {name}: {logged} in the log, {found} here.'
diff_data: 'The data differ: A read {a}, and B read {b}.'
diff_flow: The flow files differ.
diff_start: At the start, {name} was {a} in A and {b} in B.
diff_route: 'The routes part: A goes to {a}, and B to {b}.'
diff_answer: 'The logs part at the question {node}. A: {a}. B: {b}.'
diff_check: 'The logs part at the check {node}. A: {a}. B: {b}.'
diff_evidence: 'The route and the answers are the same. The first different evidence is {name} at {node}: {a} in A, {b}
  in B.'
diff_shorter: The logs agree for {steps} steps, after which {which} stops.
diff_none: The route, the answers and the evidence are the same.
chosen_by_user: '{value}, chosen by the user'
chosen_by_default: '{value}, as recommended'
with_note: '{chosen}, with the note "{note}"'
tested: '{fact} = {value}, tested for {sign} {against}'
turn: to {to} ({tests})
diff_unfinished: At least one of the analyses is unfinished, so there are no results to compare.
diff_same_result: The results are the same.
diff_result: 'Result: {name} is {a} in A and {b} in B.'
diff_same_partition: 'Result: every row is in the same cluster in both.'
diff_partition: 'Result: the rows are grouped differently.'
unknown_questions: '{path} answers {names}, which the flow does not ask. Its questions are: {known}.'
not_carried: 'These answers named rows or levels by their place in the earlier table, so that part of them was not applied:
  {nodes}.'
