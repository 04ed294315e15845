plain: '{text}'
section_summary: Answer
section_data: Data
section_variable_clusters: Clusters of variables
section_tree: Tree
section_history: Merge history
section_criterion: Criterion
section_neighbours: Compare k
section_repair: Repair
section_separation: Finding
section_profiles: Fitted values
section_trust: Trust
section_outliers: Outliers
section_comparisons: Comparisons
section_predictors: Predictors
section_regression: Regression
section_decisions: Decisions
section_branches: Branches tried
section_methods: Methods, for a paper
section_reproduce: Reproducing this analysis
cluster: Cluster {number}
class: Class {number}
column_variable: Variable
column_type: Type
column_role: Role
column_missing: Missing
column_why: Why
column_within_ss: Within SS
column_starts_at_best: Best / starts
column_state: Remark
column_n_parameters: Parameters
column_entropy: Entropy
column_smallest_share: Smallest (model)
column_covariance: Shape
column_share: Share
column_joined: Joined
column_rows: Rows
column_height: Height
column_normalised: Normalised
column_sprsq: Semipartial R²
column_ersq: Expected R²
column_psf: Pseudo F
column_pst2: Pseudo t²
column_cluster: Cluster
column_recurs: Recurs in
column_own: R² own
column_next: R² next
column_ratio: 1−R² ratio
column_explained: Variance explained
column_proportion: Proportion
column_least_proportion: Least in a cluster
column_second_eigenvalue: Largest 2nd eigenvalue
column_overall: All rows
column_level: Level
column_interval: 95% interval
column_first: This
column_second: Against
column_depth: Depth of the dip
column_evidence: Evidence (z)
column_finding: Finding
column_posterior: Average probability
column_silhouette: Silhouette
column_jaccard: Stability
column_residual: Residual
column_row: Row
column_name: Name
column_unusual: How unusual (z)
column_oddest: Oddest value
column_measure: Measure
column_effect: Effect
column_effect_size: Size
column_test: Test
column_p_holm: p (Holm)
column_p_variable: p for the variable (Holm)
column_fitted_to: Fitted to
column_mean: Mean
column_se: Standard error
column_difference: Minus cluster 1
column_odds_ratio: Odds ratio
column_log_odds: Log odds
column_model: Model
column_term: Term
column_estimate: Estimate
column_question: Question
column_answer: Answer
column_by: Chosen by
column_evidence_for: Evidence
column_note: Note
column_method: Method
column_trust: Trust
column_agreement: Agreement with the last
column_own_choices: Your own choices
rows_used: '{name}: {read} rows read, {out} left out, {used} used.'
rows_read: '{name}: {read} rows and {columns} {columns:column|columns}.'
histograms: Distributions of the variables
first_histograms: Distributions of the first {shown} of {all} variables
variables: Variables
first_variables: The first {shown} of {all} variables are listed.
rows_left_out: '{rows} {rows:row was|rows were} left out ({reason}): {labels}.'
constant: 'These variables do not vary in the rows used, so they played no part: {names}.'
plan: The plan
other_remedies: Other possible changes, least costly first
repair_explained: Each level of each variable needs a probability in each class. Merging levels or dropping variables leaves
  fewer to estimate. "Information" is how much the variables say about one another, which is all that classes can explain.
minimum: minimum
still_decreasing: still decreasing
k_axis: Number of classes (k)
criterion_curve: The criterion as k rises (lower is better)
criterion_explained: '{criterion} rewards a close fit and charges for each extra class, so its lowest point is the number
  that fits the data best.'
criterion_confirmed: More classes were tried with fewer levels or variables, and were no better.
fit_table: Fit at each k
cic_explained: 'The flowchart does not define CIC. We interpret it as minus the cubic clustering criterion (CCC): how much
  better the clusters are than any division of one shapeless cloud. It is 0 at k = 1.'
fit_table_explained: LL is the log-likelihood. Lower is better for BIC, AIC, SABIC, CAIC and ICL. Entropy near 1 means that rows clearly belong to one class. "Best / starts" counts the starts, random or made by splitting a class, that were seen to reach the best fit found. That a fit recurs does not prove that there is no better one.
collapsed: collapsed; not eligible
unconverged: did not converge; not eligible
covariance_spherical_equal: spherical, equal
covariance_spherical: spherical, varying
covariance_diag_equal: diagonal, equal
covariance_diag: diagonal, varying
covariance_full_equal: full, equal
covariance_full: full, varying
side_by_side: Neighbouring numbers of classes, side by side
side_by_side_explained: "Each column is one class, with its mean or its commonest answer among the rows assigned to it: \"k=3 #2\" is the second class of the three-class solution. If one more class only halves an old one, or is tiny, it adds little."
metric_euclidean: Euclidean distances
metric_manhattan: Manhattan distances
metric_correlation: correlation distances
metric_gower: Gower distances
metric_given: the distances given
metric_euclidean_standardised: Euclidean distances of standardised values
metric_euclidean_raw: Euclidean distances in the data's own units
metric_manhattan_standardised: Manhattan distances of standardised values
metric_manhattan_raw: Manhattan distances in the data's own units
metric_correlation_standardised: correlation distances of standardised values
metric_correlation_raw: correlation distances of the raw values
convention_distances: 'Linkage: {linkage}, on {distance}. The distances are combined as they are, not squared.'
convention_squared_distances: 'Linkage: {linkage}, on {distance}. The distances are squared before they are combined, as
  in SAS, and heights are square roots.'
unconnected: The rows fall into {parts} parts with no link between them; the top joins are drawn at nominal heights.
linkage_ward: Ward
linkage_complete: complete
linkage_single: single
linkage_centroid: centroid
linkage_average: average
linkage_median: median
linkage_mcquitty: McQuitty
linkage_flexible: flexible-beta
linkage_density: density
linkage_twostage: two-stage density
linkage_eml: maximum-likelihood (EML)
and_more: '{first} +{more}'
dendrogram: 'Dendrogram: which rows join, and how far apart they are'
dendrogram_explained: Similar rows join early, on short branches. Each branch that the dashed line cuts is one cluster,
  and the longer the branches there, the clearer the division.
leaves_explained: Only the top {leaves} branches are drawn; "+5" means five more rows on that branch.
height_distance: Distance
height_rms_distance: Root mean square distance
height_centre_distance: Distance between centres
height_ward: Ward distance
height_radius: Radius of the neighbourhood
height_unexplained: Share of variance unexplained
supports_ccc: CCC speaks for k = {k}.
supports_psf: Pseudo F peaks at k = {k}.
supports_pst2: Pseudo t² jumps on going below k = {k}.
supports_gap: The longest stretch of branches is at k = {k}.
supports_explained: The more of these agree, the safer that k.
supported: the k it supports
history_table: The last merges
history_explained: Each line is the merge that left k clusters; CL5 is the cluster that was formed at k = 5. R² is the share
  of the variation that the clusters explain, and semipartial R² what the merge lost. CCC compares R² with what shapeless
  data would give.
curve_ccc: 'CCC: look for a peak'
curve_psf: 'Pseudo F: look for a peak'
curve_pst2: 'Pseudo t²: look just to the right of a jump'
curve_rsq: 'R²: look for where it levels off'
recurrence: Which clusters recur under other linkages
recurrence_explained: Each figure is the best overlap (Jaccard, 0 to 1) with any branch of that tree. From {least} up, the
  cluster counts as recurring.
varclus_found: The {variables} variables form {k} {k:cluster|clusters}.
varclus_sizes: 'The numbers of variables in them are: {sizes}.'
varclus_share: One score for each cluster explains {share:.1%} of the variance of all the variables.
varclus_kept: 'The variables that best represent their clusters are: {kept}.'
varclus_method: The method was variable clustering (VARCLUS), which groups variables that are correlated.
representative: representative
varclus_members: Members
varclus_explained: A variable fits well when its R² with its own cluster is high and that with the next is low, which makes
  the 1−R² ratio small.
variable_tree: Tree of the variables
varclus_levels: Variance explained at each level
method_hierarchical: hierarchical clustering
method_kmeans: k-means
method_gmm: a Gaussian mixture
method_lca: latent class analysis
method_mixed: a latent class model of mixed types
method_ward: Ward's method
line_one_untested: The {rows} could not be tested for groups, and are kept as one.
line_one_group: The {rows} show no distinct groups.
line_one_by_choice: The {rows} are kept as one cluster, as you asked.
size: "{rows} ({share:.0%})"
line_sizes: Their sizes are {sizes}.
line_size_range: Their sizes run from {largest} down to {smallest}.
line_by_degree: They are best described as one population, whose members differ by degree.
line_groups_unknown: This does not show that there are no groups.
line_no_split: No split into more groups was fitted.
line_traits: They differ most in {names}.
line_members: See which rows are in each.
line_method: The method was {method}, on {variables} {variables:variable|variables}.
line_matrix: The method was {method}, on a matrix of distances.
line_left_out: "{rows} {rows:row|rows} of the file {rows:is|are} in no cluster."
line_solid: "This result is solid. {reason}"
line_tentative: This result is tentative. {reason}
line_weak: This result is weak. {reason}
line_unchecked: How far to trust it has not been checked.
no_p_values: These variables made the clusters, so they are bound to differ, and a p-value would mean nothing.
profile_plot: Where each cluster stands on each variable
profile_axis: Standard deviations from the average of all rows
profile_explained: 0 is the average of all rows, and beyond ±0.8 is a large difference. Skewed amounts count by their ranks.
means: Means and standard deviations, on the scale that was fitted
heatmap: How likely each answer is in each cluster
picture: The rows in two dimensions
picture_discriminant: Each point is one of {rows} rows, seen from the angle that parts the clusters most. It is their best
  side, so judge them by the trust checks too.
picture_principal: Each point is one of {rows} rows, seen from the angle that shows most of their variation. Clusters that
  overlap here may be apart in other directions.
axis_variable: (spread out to be seen)
axis_variables: Variable {number}
axis_discriminant: Direction {number} that best separates the clusters
axis_principal: Principal component {number}
both: Both together
density_kept: 'The two closest clusters: the rows thin out between them'
density_merged: 'The two closest clusters: the rows do not clearly thin out between them'
density_axis: Position on the line between their centres
density: Density of rows
gap: gap
pair_merged: no gap
pair_kept: a gap
pairs: The closest pairs
separation_explained: 'Two clusters have a gap when the rows clearly thin out between them: the evidence, z, had to reach
  {needed}. It is a score, not a test. {rows} rows were examined.'
trust_solid: solid
trust_tentative: tentative
trust_weak: weak
reasons: Why
by_cluster: Cluster by cluster
silhouette_explained: A silhouette runs from −1 to 1, and is high when rows are much nearer their own cluster than the next.
  Measured on {rows} rows.
jaccard_explained: "Stability is a cluster's average overlap (Jaccard) with its counterpart in {resamples} bootstrap resamples of {rows} rows, from 0 to 1."
ratio_test: "Bootstrap likelihood-ratio test of {k} classes against {fewer}, on {rows} rows: their log-likelihoods are {larger:,.1f} and {smaller:,.1f}, so the statistic is {statistic:,.1f}."
second_opinion: 'A second opinion from {method}, on {rows} rows, has an agreement of {index:.2f} with these clusters (adjusted
  Rand index: 1 is identical, 0 is chance).'
dependent: more than chance
residuals: The pairs that the classes explain least (bivariate residuals)
residuals_explained: 'The model assumes that variables are unrelated within a class; a residual near 1 agrees with that.
  If a pair goes together more than chance, let one of the two only describe, or combine them into one variable, and run
  again. Pairs tested: {pairs}, on {rows} rows.'
outliers_found: '{rows} {rows:row fits|rows fit} no cluster well. {rows:It was|They were} kept in the analysis. Check the
  values for typing mistakes.'
worst_only: Only the worst {listed} are listed.
outlier_table: Rows that fit no cluster
effect_negligible: negligible
effect_small: small
effect_medium: medium
effect_large: large
test_welch: Welch's F
test_chi_square: chi-squared
test_monte_carlo: chi-squared, simulated
test_wald: Wald
comparison_too_few_clusters: too few rows to test
comparison_constant: does not vary
comparison_no_spread_within: does not vary within clusters
comparison_indistinct_classes: classes too alike to correct
comparison_table: How the clusters differ on variables that did not make them
differ_in: The clusters differ by more than chance in {names}.
differ_in_none: None of the other variables was shown to differ between the clusters by more than chance.
comparisons_corrected: η² (for numbers) and V (for categories) run from 0, no difference, to 1. Some rows may be in the wrong
  class, which would shrink the differences; the BCH method corrects for that. The p-values allow for the number of variables
  tested.
comparisons_plain: η² (for numbers) and V (for categories) run from 0, no difference, to 1. The p-value says whether chance
  could explain a difference, and allows for the number of variables tested.
outcome_means: Means of the describing variables
outcome_shares: Shares of the describing variables
predictors_too_few_clusters: There is only one cluster, so there is nothing to predict.
predictors_indistinct_classes: The classes are too alike for membership to be predicted. Try fewer classes.
predictors_too_few_rows: Too few rows have all of these variables. Choose fewer predictors.
predictors_too_many_parameters: These variables have too many levels between them. Choose fewer predictors.
predictors_separation: Some values occur in only one cluster, so their odds are unbounded and are left blank.
predictors_not_converged: The model did not converge. Choose fewer predictors.
term_redundant: repeats other predictors
term_separation: no estimate
against_level: '{name}: "{level}" against "{reference}"'
odds_table: What predicts membership
odds_corrected: An odds ratio above 1 makes that cluster more likely than {reference}, for each unit of the variable, with
  the others held fixed. Corrected for classification error by the three-step ML method, on {rows} rows.
odds_plain: An odds ratio above 1 makes that cluster more likely than {reference}, for each unit of the variable, with the
  others held fixed. Multinomial logit on {rows} rows.
regression_found: Over all rows, a {model} describes {y} against {x} best.
says_linear: For each unit of {x}, {y} changes by {slope} on average.
says_steeper: 'The curve bends upwards: the slope of {y} rises as {x} rises.'
says_flatter: 'The curve bends downwards: the slope of {y} falls as {x} rises.'
says_piecewise: It bends where {x} is {knots}. From left to right, the slopes of {y} are {slopes}.
says_explained: It explains {share:.0%} of the variation in {y}, on {rows} rows.
says_close: A {model} fits almost as well by BIC, so the shape is uncertain.
says_clear: By BIC it is better than the next best, a {model}.
says_no_cause: This alone does not show that {x} causes {y}.
model_linear: straight line
model_quadratic: quadratic curve
model_piecewise: broken line
preferred: preferred
regression_too_few_points: There are too few points.
regression_constant_x: x does not vary.
regression_constant_y: y does not vary.
regression_knot_outside_data: A knot lies outside these rows.
regression_knots_too_close: Two knots have too few points between them.
regression_too_many_knots: There are too many knots.
model_table: The models compared
coefficients: Coefficients (the broken line in hinge form)
segments: The broken line, segment by segment
intercept: Intercept
segment_slope: Slope of segment {number}
knot_estimated: Knot {number} (estimated)
knot_given: Knot {number} (given)
knot_height: Value at the first knot
line_of: '{name}: {model}'
regression_plot: Fitted lines
as_proposed: As proposed
given_settings: Settings given at the start
given_edits: Changes given at the start
ticked: '{ticked} of {all} accepted'
cut_at: k = {k}, at height {height}
setting: '{name} = {value}'
overrode: 'The recommendation was "{advised}": {reason}'
item_yes: '{item} → Yes.'
item_no: '{item} → No.'
by_user: you
by_default: recommendation
by_flow: flowchart
skipped: Skipped
decision_table: Every decision, in order
decisions_explained: "\"Recommendation\" means that the wizard's advice was accepted, and \"flowchart\" that a rule decided without asking."
all_recommended: none
branch_table: Branches that reached a result
branches_explained: 'Agreement is the adjusted Rand index: 1 when two branches group the rows alike, 0 when they agree only
  by chance.'
paper_data: We clustered {rows} cases on {continuous} continuous and {categorical} categorical variables.
paper_continuous: We clustered {rows} cases on {continuous} continuous {continuous:variable|variables}.
paper_categorical: We clustered {rows} cases on {categorical} categorical {categorical:variable|variables}.
paper_variables: The variables were {names}.
paper_matrix: We clustered {rows} cases from a matrix of their distances.
paper_left_out: A further {rows} {rows:case was|cases were} excluded ({reason}).
paper_frequency: Rows were weighted by their frequencies.
paper_sampling: Sampling weights were applied, scaled to the number of rows.
paper_standardised: Continuous variables were standardised.
paper_tree: We used agglomerative hierarchical clustering with {linkage} linkage on {distance}.
paper_cut: "The tree was cut into {k} branches."
paper_cut_fixed: The tree was cut into {k} {k:cluster|clusters} at a level chosen by the analyst.
paper_kmeans: We used k-means with {starts} random starts.
paper_gmm: Gaussian mixture models were fitted by the EM algorithm, the reported one from {starts} starts.
paper_lca: Latent class models were fitted by the EM algorithm, the reported one from {starts} starts.
paper_mixed: Latent class models with categorical and Gaussian indicators were fitted by the EM algorithm, the reported one from {starts} starts.
paper_covariance_equal: The covariance matrices were {shape} and equal across classes.
paper_covariance_varying: The covariance matrices were {shape} and free to vary across classes.
shape_spherical: spherical
shape_diag: diagonal
shape_full: unrestricted
paper_k_fixed: "The analyst set the number of clusters to {k}."
paper_k_minimum: "Among the sound models with 1 to {tried} classes, {criterion} was lowest at k = {k}."
paper_k_decreasing: '{criterion} was still decreasing at k = {k}, the largest that was fitted.'
paper_k_elbow: Among models with 1 to {tried} classes, the elbow of {criterion} was at {k}.
paper_missing_model: Incomplete rows were kept by full-information maximum likelihood.
paper_missing_distance: Incomplete rows were kept, with distances computed from their observed values.
paper_merged: "Its classes were merged, the least separated first, leaving {k} {k:group|groups}."
paper_stability: Over {resamples} bootstrap resamples, the lowest mean Jaccard index of any cluster was {low:.2f}.
paper_ratio_test: A bootstrap likelihood-ratio test of {k} classes against {fewer} ({draws} draws) gave p = {p:.3f}.
paper_bch: Clusters were compared on external variables by the BCH method, with Holm's adjustment.
paper_comparisons: Clusters were compared on external variables by Welch's and chi-squared tests, with Holm's adjustment.
paper_three_step: Membership was regressed on covariates by multinomial logit, with the three-step maximum-likelihood correction
  for classification error.
paper_logit: Membership was regressed on covariates by multinomial logit.
paper_varclus: '{variables} variables were divided into {k} {k:cluster|clusters} by oblique principal component clustering
  (VARCLUS).'
paper_regression: '{y} was regressed on {x} by least squares, comparing linear, quadratic and piecewise linear models by
  BIC.'
paper_software: The analysis used cluster-wizard {version} with seed {seed}.
reproduce_replay: 'In this report''s folder, this repeats every step and checks that the results are the same:'
reproduce_answers: "This applies the same decisions to the folder's copy of the data. For next year's file, put its path in place of data.parquet:"
reproduce_facts: 'SHA-256 of the data: {digest}. Seed: {seed}. Versions: {versions}.'
method_robust: "a robust Gaussian mixture"
line_distinct: The {rows} fall into {k} clusters, with gaps between them.
line_overlapping: "The {rows} fall into {k} clusters, not all with a clear gap between them."
line_continuum: The {rows} show no distinct groups, and were cut into {k} clusters for convenience.
line_segmented: "The {rows} show no distinct groups: they differ by degree. They were cut into {k} segments."
line_untested: "The {rows} could not be tested for groups. They were cut into {k} segments."
last_possible: the most that can be fitted
criterion_not_taken: "The division that is reported is of another method: see the methods paragraph."
poll_gaps: "One division can show a gap by chance, so {voters} trial {voters:division was|divisions were} examined too: {seeing} {seeing:leads|lead} to groups with gaps all round."
poll_overlap: Some kinds have no gap between them, but describe the rows better than one population does, however skewed
  (by {gain:.0f} in BIC).
traits_ahead: "A model of {count} continuous {count:trait|traits}, with no classes, has a BIC that is lower by {lead:.1f}."
traits_behind: "A model of {count} continuous {count:trait|traits}, with no classes, has a BIC that is higher by {lead:.1f}."
paper_k_exhausted: '{criterion} was lowest at k = {k}, the largest that the data could support.'
paper_joined: '{names} were allowed to depend on each other within each class.'
paper_distinct: A dip in density lay between every two of the reported clusters.
paper_overlapping: "Not every two of the reported clusters were separated by a dip in density."
paper_continuum: "There was too little evidence of distinct groups, so any division is one of convenience."
paper_missing_filled: Missing values were predicted from the rest of their rows.
loadings: 'Loadings: how closely each variable follows each score'
after_reshaping: It would become {rows} rows, beginning
before_reshaping: It is now {rows} rows, beginning
section_reshaped: Preview
section_crosstab: Cross-tabulation
section_short_form: Short form
section_notes: Notes
notes: What was done to the data, and what qualifies the result
count_rows: "{count} {count:row|rows}"
count_people: "{count} {count:person|people}"
count_customers: "{count} {count:customer|customers}"
count_prefectures: "{count} {count:prefecture|prefectures}"
count_towns: "{count} {count:municipality|municipalities}"
quoted: “{name}”
size_chart: The size of each cluster
card_traits: What sets it apart
card_who: Who is in it
card_typical: Most typical
card_members: Members, the most typical first
row_numbers: Rows {text}
trait_mean: "{head}: mean {value} (all: {all})."
trait_median: "{head}: median {value} (all: {all})."
trait_rating: "{head}: mean {value}, top two {top:.0%} of {base} (all: {all}, {all_top:.0%})."
trait_level: "“{name}” is “{level}” for {share:.0%} of {base} (all: {all:.0%})."
trait_ticked: "“{name}” is ticked by {share:.0%} of {base} (all: {all:.0%})."
name_middling: "middling {name}"
name_high: high {name}
name_low: low {name}
name_yes: yes to {name}
name_no: no to {name}
name_level: "{name}: {level}"
name_all_high: "high on most variables"
name_all_low: "low on most variables"
name_all_yes: "yes to most questions"
name_all_no: "no to most questions"
most_telling: The {drawn} of {all} variables that differ most are drawn.
crosstab: The variables that made the clusters
column_total: Total
row_size: Size
row_base: n answering
row_mean: Mean
row_median: Median
row_sd: SD
row_portion: Share of total
row_top_two: Top two
crosstab_explained: ▲▼ 10 points or more above or below the total; △▽ 5 or more. For a mean or median, half and a quarter of a standard deviation. A percentage is of the column's n, or of those answering where that is given.
crosstab_top_two: Top two is the share who gave one of the two highest points of the scale.
crosstab_weighted: "Percentages, means and medians are weighted. A plain n is a count, without the weights."
short_form_found: These {count} questions put {rate:.0%} of rows in the same cluster as the full analysis does, and at least {least:.0%} of each cluster. Always guessing the largest would get {guess:.0%}.
short_form_table: Questions for new respondents
column_hit_rate: Hit rate with the questions so far
short_form_explained: Hit rates are measured on rows that were held out from choosing and weighting the questions (five-fold cross-validation). The predict command accepts a file that has only these columns.
value_is: “{name}” is {value}
why_in: "{row} is in cluster {cluster}."
why_second: The runner-up is cluster {cluster}.
why_values: "What speaks most for the first: {values}."
why_chances: The model gives them probabilities of {own:.0%} and {second:.0%}.
column_runner_up: Runner-up
column_reasons: Why not the runner-up
name_both: "{first} and {second}"
as_above: As above.
paper_logged: "These were analysed as {formula}: {names}."
paper_disagreed: "The criteria disagreed, with minima as follows: {choices}."
paper_errors: Standard errors are sandwich estimates, and intervals of probabilities are Wilson intervals with the same variance.
paper_sampled: This used samples of {rows} of the {all} cases.
paper_ordinal: Ordered items followed an adjacent-category logit model, with intercepts shared by the classes and one slope for each class and item.
section_sample: Sample
section_model: The model
sample_table: Characteristics of the sample (N = {rows})
class_sizes: Class proportions
column_class: Class
column_model_share: Model estimate
column_assigned: Rows assigned
column_assigned_share: Share of rows assigned
column_assigned_to: Assigned to
class_sizes_explained: The model shares each row among the classes, while assigning gives all of it to the likeliest. So the two proportions differ, and a paper reports the first.
errors_sandwich: Standard errors allow for not knowing each row's class, and take the number of classes as given.
errors_not_computed: The model is too large for its standard errors to be computed here. With purpose=model, the limit is ten times as many parameters.
model_items: Item-response probabilities and their standard errors
model_items_explained: A probability at 0 or 1 has no standard error; it is shown as 0, and its interval is approximate.
model_items_plot: Item-response probabilities with 95% intervals
probability: Probability
model_means: Class means and their standard errors
model_means_plot: Class means with 95% intervals
classification_table: Average probability of each class, by the class assigned
test_table: Tests of each model
column_ratio_p: BLRT p
column_simulated_p: Bootstrap p
test_table_explained: BLRT is the bootstrap likelihood-ratio test against one class fewer, with the same covariance structure ({draws} draws). G² and χ² compare a model of items with the table of answer patterns. Where that table is sparse, only the bootstrap p of G² holds.
structure_table: "{criterion} for each covariance structure (–: no sound fit)"
column_p_pairs: p (Bonferroni)
residuals_calibrated: The p-values were calibrated on {draws} tables that were drawn from the model and fitted again.
column_statistic: Statistic
column_df: df
column_pair: Clusters
contrast_table: Every pair of clusters, adjusted within each variable
head_high: "High “{name}”"
head_low: "Low “{name}”"
head_middling: "Middling “{name}”"
head_plain: "“{name}”"
trait_above: "“{name}” is above {value} for {share:.0%} of {base} (all: {all:.0%})."
trait_all_high: "High on {count} of the {all} variables."
trait_all_low: "Low on {count} of the {all} variables."
trait_all_yes: "Most say yes to each of {count} of the {all} questions."
trait_all_no: "Most say no to each of {count} of the {all} questions."
name_none: "no marked trait"
name_plain: "{name}"
name_above: "{name} above {value}"
name_more_often: "more often {what} ({share:.0%} against {all:.0%} of all)"
name_less_often: "less often {what} ({share:.0%} against {all:.0%} of all)"
name_with_mean: "{said} (mean {value})"
name_with_median: "{said} (median {value})"
name_with_share: "{said} ({share:.0%} {level})"
count_cases: "{count} {count:case|cases}"
size_weighted: "{rows} ({share:.0%} weighted)"
weighted: "{text} (weighted)"
row_weighted_n: "Weighted n"
row_weighted_share: "Weighted %"
counts_are_cases: "Each row counts as many times as its frequency says, so the {rows} rows stand for {cases} cases."
column_cases: "Cases"
line_untested_cut: "The {rows} could not be tested for groups, and were cut into {k} clusters."
rows_all_used: "{name}: {read} rows read, and all were used."
rows_made_cases: "{name}: {read} rows read, which made {cases} cases. {used} of those were used."
rows_made_customers: "{name}: {read} rows read, which made {cases} customers. {used} of those were used."
rows_uncounted: "{rows} {rows:row was|rows were} left out ({reason})."
cases_left_out: "{rows} {rows:case was|cases were} left out ({reason}): {labels}."
fitted_model: "The clusters' figures are the model's estimates. They differ from the cross-tabulation, which counts the rows assigned. The total is counted from the rows."
fitted_membership: "Each row counts towards every cluster by its probability, so these figures differ from the cross-tabulation, which counts the rows assigned. They are not a model's parameters."
fitted_rows: "These figures are counted from the rows assigned."
model_variances: "Class variances and their standard errors"
ratio_reached: "{exceeded} of {draws} tables simulated from the smaller model reached it (p = {p:.3f})."
ratio_unreached: "None of {draws} tables simulated from the smaller model reached it (p = {p:.3f})."
ratio_structure: "Both models have the covariance structure \"{structure}\"; the fit table shows only the best structure at each k."
ratio_sampled: "Both were fitted again to a sample of the rows, so their log-likelihoods are not the fit table's."
gaps_all: "A gap, where the rows thin out, lies between every two of these clusters."
gaps_some: "A gap, where the rows thin out, lies between {gaps} of the {pairs} {pairs:pair|pairs} of clusters that could be measured."
gaps_none: "No gap, where the rows thin out, was found between these clusters."
poll_no_gaps: "One division can show a gap by chance, so {voters} trial {voters:division was|divisions were} examined too: none leads to groups with gaps all round."
ground_none: "On the whole, that is too little evidence of distinct groups."
ground_items: "The evidence for groups lies in the answers, which need no gaps: the classes fit them better than one class does."
ground_untested: "No sound model of two or more classes was fitted, so whether there are groups was not tested."
traits_close: "That is not enough to rule the classes out, but they may be slices of a scale."
paper_untested: "Whether there are distinct groups could not be tested."
paper_traits_ahead: "A model of {count} continuous latent {count:trait|traits}, with no classes, had a BIC that was lower by {lead:.1f}."
paper_rows_left_out: "Before the table was reshaped, {rows} {rows:row was|rows were} excluded ({reason})."
tree_not_taken: "Each branch that the dashed line cuts is one class of the tree. The division that is reported is another, so the cards have other members."
line_one_class: "The model that was chosen has one class, so the {rows} are kept as one."
cases_uncounted: "{rows} {rows:case was|cases were} left out ({reason})."
none_ticked: "No change"
covariance_robust: "robust"
section_shortlist: "Shortlist"
not_taken: "Other divisions that were offered"
alternative: "{label}: {brief} To take it, set alternative={number}."
named_size: "{name} — {size}"
gaps_small: "A gap, where the rows thin out, lies between the larger clusters. At least one other is too small to be measured."
repeats_explained: "The forecast comes from fitting the same method, with the same number of classes, to halves of the rows and to bootstrap samples. From {solid:.0%} it is called solid, and under {weak:.0%} weak. It does not say whether that number is the right one."
table_sampled: "The figures are those of a sample of {rows} of the {all} cases."
robust_table_explained: "LL is the log-likelihood of the standardised rows. Lower is better for BIC and AIC. Both charge for every covariance in full, though these are shrunk, so they lean towards few classes."
lone_branches: "A branch of one row is no cluster, and has the colour of the nearest."
metric_euclidean_evened: "Euclidean distances of standardised values with their skew evened out"
metric_manhattan_evened: "Manhattan distances of standardised values with their skew evened out"
metric_correlation_evened: "correlation distances of standardised values with their skew evened out"
paper_evened: "Skew was evened out by a Yeo-Johnson transformation."
paper_axes: "The variables were reduced to their first {axes} principal components."
paper_clipped: "Values beyond {reach} standard deviations were set to that bound."
paper_items_scored: "Ordered items counted as scores, and nominal ones as indicator variables."
paper_items_unrelated: "These items went with no other variable, or repeated another, and played no part: {names}."
paper_robust: "We fitted a robust Gaussian mixture by EM: multivariate t components with {freedom} degrees of freedom, each covariance shrunk toward the pooled one, started from k-means and from Ward's method."
paper_rival: "The rows were divided by {method}, which was preferred among several methods."
paper_k_advised: "We took the model with {k} classes."
paper_shortlist: "It was one of up to three divisions shortlisted by their agreement (adjusted Rand index) with the groups that trial fits showed."
paper_segments: "It was one of up to three segmentations shortlisted by the size of their smallest part and their agreement (adjusted Rand index) with trial fits."
paper_strays: "{rows} {rows:case was|cases were} too isolated to form a cluster, and {rows:was|were} assigned to the nearest."
paper_repeats: "Averaged over refits to those and to random halves, {repeats:.0%} of cases fell in the matching cluster."
also: "Also worth knowing"
overrode_cut: "The recommendation was another: {reason}"
ground_groups: "On the whole, the evidence speaks for about {k} groups."
name_first: "puts {name} near the top"
name_last: "puts {name} near the bottom"
head_first: "Puts “{name}” near the top"
head_last: "Puts “{name}” near the bottom"
paper_hellinger: "The abundances were Hellinger-transformed (Legendre & Gallagher, 2001): each became the square root of its share of the row's total, and any missing cell counted as an absence."
metric_euclidean_hellinger: "Hellinger distances"
metric_manhattan_hellinger: "Manhattan distances of Hellinger-transformed values"
metric_correlation_hellinger: "correlation distances of Hellinger-transformed values"
paper_hand_joined: "We then joined {count} of the clusters by judgement, which left {k}."
paper_hand_split: "We then chose one cluster and divided it by k-means with two centres, which gave {k}."
try_brief: "{k} {k:cluster|clusters} ({shares:.0%}) by {method}, on {variables} {variables:variable|variables}."
try_by_hand: "{k} {k:cluster|clusters} ({shares:.0%}) by {method}, on {variables} {variables:variable|variables}, and changed by hand."
moves: "Where the rows went, from A to B"
moves_none: "In none"
moves_unknown: "The two have different cases, so their rows cannot be matched."
moves_only: "Only {side} is defined by: {names}."
try_own: "You chose: {answers}"
