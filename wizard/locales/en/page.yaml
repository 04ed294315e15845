appendix: Appendix for the analyst
appendix_holds: The findings end here. What follows is how they were reached and checked, for a reader who wants to judge or repeat the analysis.
describing: Who is in each cluster, by the variables that did not make them
reading_letters: 'In the next table, letters mark the differences that are more than chance: a figure with a “B” is higher than the one in column (B).'
letters: 'Letters mark significant differences between columns. The tests allow for the number of comparisons in this table, so that on average at most {percent}% of the letters are due to chance (false discovery rate). No letter does not mean no difference: fewer than {fewest} cases, or a rare answer, cannot be tested. Medians are compared by ranks. The variables that made the clusters are bound to differ, so their table has no letters.'
letters_weighted: The tests use the effective sample size, which the weights make smaller than n.
where_rows_are: Cluster by name
named_rows: The cluster of each, its runner-up, and why
runner_up: The runner-up is the cluster that would fit next best.
reasons: The last column gives the values that speak most for its own cluster and against the runner-up.
first_rows: Only the first {shown} of {all} are listed. assignments.csv has the cluster of each, and the command “cluster-wizard why” explains any of them.
