command_wizard: Walk the cluster-analysis flowchart on a data file. Press Enter to take each recommendation.
commands: 'commands (each has its own --help):'
arguments: arguments
command_run: Analyse a file without questions, taking every recommendation.
command_inspect: Show how a file is read and typed.
command_replay: Repeat a logged analysis, and check that it gives the same result.
command_resume: Go on with an interrupted analysis.
command_diff: Show where two logs part, and what that did to the result.
command_predict: Put new rows into the clusters of a finished analysis.
command_flow: Check, show or export a flow file.
command_varclus: Cluster the variables of a table or a correlation matrix.
command_piecewise: Fit a line, a curve and a broken line.
file: 'a data file: CSV, TSV, Excel, ODS, SPSS, Stata, SAS or Parquet'
log: a decisions.jsonl, or its folder
other: the log to compare it with
dir: the folder of a finished analysis
action: check for faults, show as an outline, or export the YAML to edit
flow_file: 'a flow file (default: the bundled one)'
demo: 'use a simulated example: towns, customers, parcels, survey, small-survey, members or scores'
out: the folder for the results; an earlier run is never overwritten
out_predict: the CSV file to create
out_flow: a file to create, in place of printing
flow: use this flow file
vars: the columns that define the groups; the others only describe them
type: 'a column''s type: continuous, ordinal, nominal, id or unused; repeatable'
method: 'override the recommended method: hierarchical, kmeans, gmm, lca or mixed'
k: fit this number of clusters alone
weights: a column of weights
weight_kind: by default, whole numbers are frequencies and others are sampling weights
seed: the random seed (default 0)
set: override a setting of flow.yaml; repeatable
answers: apply the decisions of a log, or of a YAML or JSON file of answers
data: the data file, if it has moved
defaults: take every remaining recommendation, without the terminal UI
json: print JSON
maxeigen: split while a cluster's second eigenvalue is above this (default 1)
proportion: split until every cluster explains this share of its variance
maxclusters: stop at this many clusters
y: the column to explain
x: the column that explains it
knot: where the line bends; repeatable
knots: how many knots to estimate, if none is given (default 1)
sheet: the sheet of a workbook
header_row: the row of the file where the header starts; 0 for none
header_rows: how many rows the header has
encoding: the text encoding, such as utf-8 or cp932
separator: the character between cells, or tab
decimal: 'the decimal mark: . or ,'
lang: 'the language (default: the system''s)'
help: show this help
usage: 'The command is not right: {problem}. See `{command} --help`.'
not_a_pair: '"{text}" must have the form NAME=VALUE.'
no_file: Give a data file, or --demo for an example.
no_file_or_command: '"{name}" is neither a file nor a command. Check the path, or see `cluster-wizard --help`.'
no_terminal: The wizard needs a terminal. In a script, use `cluster-wizard run FILE --out DIR`.
needs_new_csv: Give --out the name of a CSV file that does not exist yet; nothing is overwritten.
cannot_create: 'Cannot create {path}: {reason}. Choose another name.'
out_of_memory: There is not enough memory for this table. Close other programs, or use fewer rows or columns.
internal: "cluster-wizard has a fault: {error}. Please report it, with the output of the same command under CLUSTER_WIZARD_DEBUG=1."
interrupted: 'Interrupted. To go on: cluster-wizard resume "{folder}"'
writing: Write the results
saved: 'Open the report: {report}'
same: 'The replay is identical: all {steps} steps gave the same route, k and partition.'
same_unfinished: The replay is identical for the {steps} steps in the log, but the analysis is unfinished. `cluster-wizard
  resume` goes on with it.
using_copy: "{name} was not found, or is read differently by this release, so the folder's own copy of the table is used."
predicted: '{placed} of {rows} rows were put into clusters: {path}'
flow_sound: 'The flow is sound: {nodes} nodes and {edges} edges.'
same_elsewhere: 'The replay gives the same result: every answer fits, and k and the partition are the same. Intermediate
  figures may differ in rounding, since the versions do.'
save_elsewhere: 'To save somewhere else: cluster-wizard resume "{folder}" --out NEW_FOLDER'
flow_names: 'A flow may use these steps: {steps}. And these facts: {facts}.'
where: keep only the rows that meet this condition; also !=, < and >
per: divide the counts by this column
transpose: the cases are in the columns
exported: Wrote {path}
command_export: Write a deck, a Word report or a typing tool from a finished folder
command_why: Say why a row is in its cluster, and name the runner-up
to: pptx for the deck, docx for Word, or typing for the Excel typing tool; in the folder's language unless --lang is given
template: a .pptx or .potx file whose master, fonts and colours the deck takes
row: a row's name, or its number from 1
out_export: the file to write; by default in the folder
more_notes: "{count} more {count:note is|notes are} in the report."
more_clusters: The report describes all {k}.
not_finished: "{folder} holds no finished analysis. Finish it with: cluster-wizard resume"
not_reproduced: The analysis in {folder} could not be repeated from its data. Run cluster-wizard replay on it to see why.
lift: "do not apply the analysis's --where condition on this column; repeatable"
