chart_ST: Start
chart_Condition1: Variable types
chart_Condition2: How many rows
chart_Operation1: Hierarchical
chart_Operation2: Non-hierarchical
chart_Distance1: Single
chart_Distance2: Complete
chart_Distance3: Centroid
chart_Distance4: Ward
chart_Algorithm1: k-means
chart_Algorithm2: Gaussian mixture
chart_Algorithm3: Latent classes
chart_Error1: Parameter count
chart_Conversion1: Fewer levels
chart_Conversion2: Fewer variables
chart_Criterion0: By eye
chart_Criterion1: CIC
chart_Criterion2: AIC, BIC
chart_Criterion2LCA: AIC, BIC
chart_Adjustment1: Move the threshold
chart_Adjustment2: Add a class
chart_Summary1HC: Means
chart_Summary1KM: Means and SDs
chart_Summary3KM: Classify
chart_Summary1LCA: Profiles
chart_Summary2LCA: Probabilities, classify
chart_ED: Analysis complete
chart_StratifiedAnalysis: Analysis per cluster
title: Cluster analysis report
page_title: '{name}: cluster analysis report'
contents: Contents
table: Table {number}
figure: Figure {number}
footer: "Made with cluster-wizard {version}. The figures are also in the folder \"figures\", and the tables in report.xlsx. That workbook and assignments.csv hold the data, so share them as you would the data."
route: The route
flowchart: The flowchart, and the route that this analysis took
passed: 'In the order first reached: {steps}'
taken: taken
not_taken: not taken
leads_back: goes back to repeat
cut_line: where the tree is cut
assignments: Assignments
lower: '{name}, lower'
upper: '{name}, upper'
rows_in_csv: The {rows} rows would fill more than {most} cells here. Open assignments.csv, in the same folder, for them all.
arrow_Condition1_Condition2: all continuous
arrow_Condition1_Error1: categories
arrow_Condition2_Operation1: under {rows}
arrow_Condition2_Operation2: "{rows} or more"
arrow_Error1_Algorithm3: fine
arrow_Error1_Conversion1: too many
arrow_Criterion0_Summary1HC: just right
arrow_Criterion1_Adjustment2: falling
arrow_Criterion2_Adjustment2: falling
arrow_Criterion2LCA_Error1: falling
arrow_Criterion1_Summary3KM: lowest
arrow_Criterion2_Summary2LCA: lowest
arrow_Criterion2LCA_Summary2LCA: lowest
found_distinct: "Finding: {k} distinct clusters"
found_overlapping: "Finding: {k} overlapping clusters"
found_continuum: "Finding: a continuum"
note: Note.
holds_data: "This workbook holds the data: its last sheet has the rows and their names, even those that were left out. Share it as you would the data."
chart_Join: "Join classes"
