distance: Distance between rows
standardize: Give every variable the same weight (standardise)
squared: Average squared distances, as SAS does
beta: β of flexible linkage
neighbours: 'Neighbours for density linkage (blank: automatic)'
k: 'Fit only this k (blank: search)'
max_k: Largest k to try
patience: Stop after this many steps with no improvement
stop: Take the minimum, or the elbow
covariance: Shape of the classes (covariance)
starts: Random starts
resamples: 'Resamples (0: no resampling checks)'
min_rows_per_parameter: Fewest rows for each parameter
names: Name of each cluster
predictors: Predictors
regression_y: y, the variable to explain
regression_x: x, the variable that explains it
knots: 'Where the line bends, with commas (blank: estimate)'
knot_count: How many bends to estimate
maxeigen: Split while a second eigenvalue is above (MAXEIGEN)
proportion: Split until each cluster explains this share (PROPORTION)
maxclusters: Most clusters (MAXCLUSTERS)
min_k: 'Fewest segments (blank: 3, or 2 if there are two kinds)'
min_share: Smallest share of a segment (0.05 is 5%)
ordinal: Use the order of ratings
reference_class: "Reference cluster (empty: the largest)"
even_out: "Even out skew first"
