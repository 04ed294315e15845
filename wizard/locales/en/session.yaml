taken: '{folder} already holds an earlier run, which is never overwritten. Choose another folder, such as {free}.'
unwritable: 'Cannot write to {folder}: {reason}. Close any of its files that are open, free some space, or choose another
  folder.'
no_folder: No folder has been chosen for the results. Choose one.
data_changed: 'The data have changed: the SHA-256 of {name} is not the one in the log.'
no_data: Cannot find the data file {name}. Give its path with --data.
damaged_model: The stored model is damaged ({problem}). Run the analysis again to make a new one.
bad_edit: A type must be continuous, ordinal, nominal, id or unused; weights must be the name of a column; and their kind
  frequency or sampling ({problem}).
bad_seed: The seed cannot be {seed}. Use a whole number from 0 to 4,294,967,295.
no_clusters: This walk made no clusters of rows. For a correlation matrix, use wizard.varclus; for a regression alone, wizard.piecewise.
nothing_to_predict: This analysis has no model for new rows. Give the folder of a finished clustering of a data table, which
  holds model.json.
no_sklearn: scikit-learn has no estimator that predicts like the method {method}. Use predict, or to_stepmix for a mixture.
no_stepmix: StepMix holds only mixtures, and the method was {method}. Use predict, or to_sklearn for k-means.
newer_model: This model has format {found}, and this version reads up to {known}. Upgrade cluster-wizard.
copy_changed: 'data.parquet has been edited: its cells are not those that {name} had. Restore it, or replay with the
  original file.'
assignments_changed: 'assignments.csv has been edited: {where}. To write it again: cluster-wizard resume FOLDER --out
  NEW_FOLDER'
rows_or_copy_changed: 'assignments.csv or data.parquet has been edited, for they no longer agree: {where}. Give the original
  file with --data.'
differs_unreadable: it can no longer be read as it was written ({problem})
differs_rows: it has {saved} rows in place of {rows}
differs_column: the column {name} was added or removed
differs_cell: '{name} differs in {rows} {rows:row|rows}, first in row {row}'
read_differently: '{name} is unchanged, but this release reads it differently from the one that wrote the log. CHANGELOG.md
  lists the faults of reading that were mended.'
no_stepmix_joined: StepMix has no model in which items depend on each other within a class. Use predict, or set most_joined_pairs=0.
by_short_form: The file holds only the {count} questions of the short form, which match the full analysis for about {rate:.0%} of rows.
no_such_row: There is no row "{row}". Give a row's name, or its number from 1 to {rows}.
unknown_export: "\"{kind}\" cannot be written. End the name in .pptx, .docx or .xlsx."
exists: "{path} exists already, and is never replaced. Name another file, such as {free}."
holds_data: "assignments.csv and report.xlsx hold the data, every row and name. Share them as you would the data."
