cannot_advance: The walk is waiting for an answer, or has ended.
cannot_skip: This step cannot be skipped.
no_question: No question is waiting for an answer.
no_decision: Step {index} of the route is not a decision.
refused: '{reason}'
plain: '{text}'
endless: 'The flow loops forever: it has passed the node {node} {visits} times without ending. Give that loop a way out
  in the flow file.'
k_runs_away: 'The flow loops forever: it keeps raising k past {most}. Give that loop a check such as trial_k >= max_k.'
too_early: The flow reached a step that needs "{name}" before any step had made it. Check the order of the nodes in the
  flow file.
too_few_rows: There {rows:is|are} only {rows} usable {rows:row|rows}, and clustering needs at least {fewest}. Check the
  file and its header row.
constant: Every row has the same value in {names}, so there is nothing to group by. Choose variables that vary.
no_variables: No column can define groups. Choose at least one that varies and holds numbers or categories (--vars, --type).
left_because: '{name}: {reason}'
needs_numbers: k-means takes continuous variables only. Change the types, or use latent class analysis.
k_too_large: '{rows} rows cannot be divided into {k} clusters. Ask for between 1 and {rows}.'
too_wide_for_full: A full covariance takes at most {most} variables, and there are {variables}. Use covariance=diag, or
  fewer variables.
tree_weights: A tree cannot use weights. Use k-means or a mixture, or leave the weights out.
tree_too_large: This linkage takes at most {most} rows, and there are {rows}. Use k-means, which has no such limit.
faulty_matrix: The table looks like a distance matrix, but the cell for {row} and {column} is blank, negative or unlike
  its mirror image, so it is read as an ordinary table. Correct that cell to use it as distances.
scored: "These answers were treated as evenly spaced scores: {names}."
only_describe: 'This method cannot use these variables, so they only describe the result: {names}.'
redundant: 'These variables can be calculated exactly from the others, so they were left out of the model: {names}.'
representatives: The {before} continuous variables were cut down to {after}, one from each cluster of variables.
cannot_cluster_variables: Clustering variables takes from 2 to {most} columns of numbers that vary, and there {variables:is|are}
  {variables}. Choose other variables.
unknown_pairs: '{pairs} {pairs:pair|pairs} of variables had too few rows in common, and were taken to be uncorrelated.'
not_describing: "Predictors must be variables that only describe the groups, have at most 50 levels, and name no people. These are not: {names}."
regression_needs_both: A regression needs two variables. Choose both y and x.
not_numbers: '{name} does not hold numbers, so it cannot be used in a regression. Choose another column.'
cannot_regress: '{y} cannot be regressed on {x}. {problem} Choose other variables.'
knot_outside: A knot must lie inside the range of {x}, which runs from {low} to {high}. Move it, or let it be estimated.
remedy_merge: 'Merge ''{level}'' ({share:.0%}) into ''{into}'' in {variable}: {before} parameters become {after}, and {loss:.1%}
  of the information is lost.'
remedy_drop: 'Drop {variable}: {before} parameters become {after}, and {loss:.1%} of the information is lost.'
bad_answer: The answer to "{question}" has the wrong form ({problem}). See docs/commands.md for what each question takes.
not_an_option: 'For this table, "{value}" is not an answer to "{question}". Choose one of: {known}. If a variable has the
  wrong type, change it with --type.'
blocked: '"{option}" cannot be chosen. {reason}'
first_open: The usual choice is not open for this table, and this is the first that is.
proposed_variables: '{defining} {defining:variable defines|variables define} the groups: {continuous} continuous, {ordinal}
  ordinal, {nominal} nominal. Other columns: {others}.'
only_informs: This is for your information; there is nothing to choose.
safe_defaults: The ticks are the safe choices. Your file itself is never changed.
ticked_plan: The ticked changes are the plan that loses least. The fit is checked again after any that you choose.
no_remedy_chosen: Nothing is ticked. Tick at least one change, or go back and keep the best so far.
suggested_cut: "{k} {k:cluster divides|clusters divide} this tree best, and account for {rsq:.0%} of the variation."
bad_cut: Give either a number of clusters (k) or a height of 0 or more.
k_minimum: '{criterion} is lowest at k = {k} ({value:,.1f}), and did not improve up to k = {tried}.'
k_decreasing: '{criterion} was still decreasing at k = {k}, the last that was fitted.'
k_elbow: '{criterion} levels off after k = {k}: that is the elbow of its curve.'
k_option: "{k} {k:group|groups}"
k_against: "{criterion} {gap:+,.1f}."
k_unusable: This fit collapsed onto a few identical values, or did not converge.
form_unchanged: Change what you need; the rest stays as it is.
unused_answers: 'The route never reached these questions, so their answers were not used: {nodes}.'
dropped: 'To make the model fit, these variables were dropped, and only describe the classes: {names}.'
unknown_items: '"{question}" has no item {names}. Its items are: {known}.'
bad_record: What the log holds for it makes no sense ({problem}). Restore the log.
no_starts: The method {method} has no random starts to add. Check the order of the nodes in the flow file.
k_splits_twins: Only {rows} of the rows differ from one another, so they cannot be divided into {k} clusters. Ask for
  at most {rows}.
empty_classes: '{empty} of the model''s {classes} classes {empty:is|are} no row''s likeliest, and so {empty:is|are} not
  reported. Fewer classes suit this table.'
names_dropped: 'These earlier names were not used, since no cluster of this table could be matched to their profiles:
  {names}.'
k_exhausted: '{criterion} is lowest at k = {k}, and this table cannot support a model with more classes.'
joined: 'These items go together more than classes can explain, so the model lets them depend on each other within each
  class: {names}.'
min_above_max: The fewest segments ({fewest}) are more than the most ({most}). Lower min_k, or raise max_k.
ordered: The ratings were modelled by their order, since there are too few rows for a probability of every answer in every class.
bad_reference: The reference cluster must be from 1 to {k}.
shares: "{shares:.0%}"
weighted_shares: "{shares:.0%} weighted"
two: "{first} {second}"
sizes: "{shares}."
sizes_and_traits: "{shares}. They differ most in {names}."
k_joined: "{label} ({classes} classes joined)"
k_own: "{criterion}'s own choice."
k_lone: "One of these classes would be a single row."
advised_groups: "This agrees best with the groups that many trial fits show."
advised_classes: "The answers fall into kinds, and these classes fit them best."
advised_segments: "There are no distinct groups, so any number is a choice. {k} segments are few enough to act on."
advised_in_range: "The table has about {groups} groups. Of the divisions that suit the number and sizes that you need, this follows them best."
advised_as_set: "The settings ask for entry {number} of the shortlist."
other_cuts: "Also on the shortlist: {others}."
no_alternative: "The shortlist has {count} {count:entry|entries} here, so there is no entry {asked}. Set alternative to {count} or less. There is no shortlist under purpose=model or advice=false, and seldom one when k is given."
k_by: "{label}, by {method}"
numbered: "({number}) {label}"
nearly_all: "nearly all"
in_ten: "about {tenths} in 10"
advised_untested: "Groups could not be tested for, so any number is a choice. {k} segments are few enough to act on."
items_unused: "These go with no other variable, or repeat another, and so played no part in forming the groups: {names}."
k_segments: "{k} segments"
k_evened: "{label}, with skew evened out"
k_unevened: "{label}, with skew left as it is"
cut_advised: "{label}. {reason}"
