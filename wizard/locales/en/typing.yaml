# The short form's rule, in the report and in the workbook
points: Points for each answer
start: Points to start with
any_question: Any question
blank: not answered
answer: Answer
value: value
rule: For each cluster, add the points of every answer to its points to start with. For an amount, first multiply the points as its row shows. The cluster with the most points is the result.
rule_elsewhere: The typing tool (export --to typing) and the predict command use this rule.
hit_rates: Hit rate of the short form in each cluster
hit_rate: Hit rate
hit_rate_explained: A cluster's hit rate is the share of its rows that these questions put in it. It was measured on rows that were held out from making the rule (five-fold cross-validation).

# The workbook
title: Typing tool
sheet_one: One respondent
sheet_many: Many rows
sheet_rule: Rule
sheet_lists: Lists
how_one: Fill in the yellow cells, and the cluster appears below them. A question that is left blank counts as the average answer.
how_many: "Paste your table, with its row of headings, at the first yellow cell. Columns are found by these headings, so their order does not matter, and other columns do no harm. There are formulas for {rows} rows; for more, copy the whole last row down."
question: Question
hint: How to answer
choose: Choose from the list.
one_of: "One of: {answers}."
number: A number.
number_in: A number, in {unit}.
made_from: "Work it out from: {names}."
sure: How sure
chance: Chance for this respondent
note: Note
unknown: Unknown answer to “{name}”. Correct it, or leave it blank.
not_an_amount: No usable number for “{name}”. Correct it, or leave it blank.
far: Unusual value of “{name}”, far outside those analysed. Check it and its unit.
some_blank: Some answers are blank, so this is less reliable.
no_column: Exactly one column must have the heading “{name}”. Check the row of headings.

# Why there is no workbook
no_clusters: This result does not divide rows into clusters, so there is nothing for a typing tool to tell apart. Run an analysis with two or more clusters, and export that.
no_short_form: "This result has no short form to make a typing tool from. One needs at least {variables} variables that define the clusters, at least {rows} rows, and not a vast number of columns. To classify new rows by all the variables, use: cluster-wizard predict DIR FILE --out CSV"
not_answers: "“{name}” is a score made from many columns, so nobody could enter it in a typing tool. Run the analysis on the answers themselves, or classify new rows with: cluster-wizard predict DIR FILE --out CSV"
names_people: The answers to “{name}” may be people's names, and a typing tool would list them. Run the analysis without that column, or with --set name_rows=true to allow it.
