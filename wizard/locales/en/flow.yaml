bad_setting: The setting {name} cannot be "{value}". {allowed}
unknown_setting: 'There is no setting named {name}. Try one of: {known}.'
one_of: 'Use one of: {values}.'
whole_number: Use a whole number from {least} to {most}.
number: Use a number from {least} to {most}.
list: Use a short list, separated by commas.
column_name: Use the name of a column.
faults: The flow file has {count} {count:fault|faults}. Correct it and run `cluster-wizard flow check` again.
unreadable: 'Cannot open {path}: {reason}. Check the path.'
not_utf8: '{path} is not UTF-8 text. Save it again as UTF-8.'
too_large: The YAML file is over 1 MB, is nested over 20 deep, or repeats its aliases too often. Start again from `cluster-wizard
  flow export`.
not_yaml: 'The file is not valid YAML at line {line}: {problem}. Check the indentation and quotes there.'
newer: This flow has format {found}, and this version reads up to {known}. Upgrade cluster-wizard.
malformed: 'The top level is not that of a flow: {problem}.'
malformed_node: 'Node {node}: {problem}.'
repeated_key: 'Line {line}: the key {name} appears twice.'
at_node: 'Node {node}: {fault}'
setting_is_fact: The setting {name} has the name of a fact. Rename it.
unknown_start: The start, "{name}", is not a node.
unknown_target: it leads to {name}, which is not a node.
unreachable: 'Node {node}: it is unreachable from the start.'
no_end: 'Node {node}: there is no way from it to an end.'
one_kind: it needs exactly one of check, rules, ask, do and end.
unknown_step: 'unknown step {name}. The steps are: {known}.'
unknown_question: 'unknown question {name}. Give it options, or use one of: {known}.'
unknown_section: 'unknown section {name}. The sections are: {known}.'
unknown_name: unknown name {name}; it is neither a fact nor a setting. Put a word in single quotes to compare with it.
unknown_answer: it recommends {name}, which is not one of its options.
wrong_exit: a step, or a question without options, needs `to`; no other node takes it, and only a question takes options.
no_default_branch: the last branch of a check, and only the last, must have no `if`.
no_default_advice: '`recommend` must end with an entry that has no `if`.'
bad_condition: '"{condition}" is not one comparison, such as rows < large_n.'
never_holds: '"{condition}" compares values that can never match. Check the spelling and the sign.'
missing_translation: missing translation ({language}) of "{text}".
placeholder_in_title: the text of a node or an option takes no placeholder. Move it to `about` or `means`.
remark_without_text: a branch with `trust` or `notice` needs a text.
any_number: Use a number.
number_from: Use a number of {least} or more.
unknown_text: there is no entry {name} under `texts`. Add it, or write the text in place.
