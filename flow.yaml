# The flowchart that cluster-wizard walks. docs/flow.md explains how to edit it; `cluster-wizard flow check` tests it.
# The settings come first, then the routing, then the verdict, and last the words.
# `chart` ties a node to its id in the original chart, クラスタ分析の手順.
format: 3
start: start

settings:
  # What to do. Each is asked, or worked out, unless it is given at the start.
  goal: auto                   # rows, distances, variables or regression
  purpose: discover            # or segment, for a division to act on; or model, for the chart's own classes
  method: auto                 # hierarchical, kmeans, gmm, lca or mixed
  variables: []                # the columns that define the groups
  family: 1                    # of the families of columns that could define them, where there are several
  k: null                      # fit this number of clusters alone
  large_n: 100                 # the chart's "100 or more" rows
  battery_share: 0.5           # a mixed table with this share of ratings is scored, if too short for a model of them
  many_variables: 30           # above this many continuous variables, offer to cut them down
  standardize: true
  even_out: false              # even out each column's skew before rows are compared; the look-ahead may advise it
  hellinger: true              # compare abundances, such as counts of species, by the Hellinger distance
  file_order: false            # true draws the random starts by the file's order of columns, as earlier logs did

  # Which columns define the groups, and what is asked about them
  many_levels: 20              # a variable with more categories only describes,
  mostly_missing: 0.8          # and so does one with more than this share missing
  battery_items: 5             # so many answers on one scale are a family, which the other columns describe
  log_spread: 0.75             # a skewed variable is logged if the standard deviation of ln x is above this
  outlier_fence: 6.5           # in robust standard deviations

  # Raising k
  max_k: 10                    # unless it is given at the start, k goes on past it while the criterion still falls,
  furthest_k: 30               # as far as this
  patience: 2                  # stop after this many steps with no improvement; 1 is the literal chart
  criterion: bic               # or aic; k-means always uses CIC
  stop: minimum                # or elbow
  starts: 20
  max_starts: 80               # starts are doubled up to this while the best fit is not repeated,
  min_repeats: 2
  contender_gap: 20            # at any k whose criterion is this close to the best
  covariance: auto             # or robust; or spherical, diag, full, each also with _equal
  min_rows_per_parameter: 2
  most_incomplete: 0.05        # with a larger share of incomplete rows, the plain mixture is advised: it fills in nothing
  ordinal: false               # true gives each rating one parameter a class, by its order
  most_joined_pairs: 3         # of items that a latent class model may let depend on each other

  # Trees
  linkage: ward
  distance: euclidean          # or manhattan, correlation, gower; categories always use gower
  squared: false               # average linkage on squared distances, as SAS does
  beta: -0.25                  # flexible linkage
  neighbours: null             # density and two-stage linkage; null chooses by the number of rows
  threshold: null              # cut at this height

  # The advice
  advice: true                 # false leaves the literal chart: no look-ahead, no shortlist, and the criterion's own k
  alternative: 1               # the entry of the shortlist that is recommended
  gap_z: 1.5                   # the evidence, in standard errors, that makes two clusters distinct
  likely_gap_z: 1.0            # and that which makes a gap as likely real as not
  gap_votes: 0.3               # there are groups if this share of the voting candidates shows a likely gap,
  overlap_gain: 10             # or if overlapping kinds beat one population by so much in BIC,
  overlap_share: 0.15          # each with this share of it
  trait_lead: 10               # latent classes are slices of a continuum if traits beat them by so much in BIC
  outlier_share: 0.05          # a scattered class smaller than this is outliers, not a group
  min_group_rows: 5
  # Segments
  min_k: null
  min_share: 0.05
  fewest_segments: 3           # of a continuum
  most_segments: 6
  # How far to trust the result
  resamples: 100               # 0 turns the bootstrap checks off, and never changes k
  solid_repeats: 0.9           # the share of rows that a new sample must be expected to put in the same group
  weak_repeats: 0.7
  dissolved_jaccard: 0.5       # a small cluster can fail to come back although most rows do
  clear_lead: 6                # in the criterion
  clear_posterior: 0.8
  small_cluster: 10
  significance: 0.05

  # Clusters of variables
  maxeigen: null               # 1, unless proportion or maxclusters is given
  proportion: null
  maxclusters: null

  # After clustering
  merge: null                  # join clusters of the division, as in 2+3 or 1+4,2+3
  split: null                  # then divide the cluster of this number in two
  names: []
  name_rows: false             # true names the rows in documents for sharing, even where they may be people
  same_cluster: 0.5            # with --answers, the overlap above which a cluster takes an earlier one's name
  predictors: []
  reference_class: null        # the cluster that their odds are against; null is the largest
  regression_y: null
  regression_x: null
  knots: []                    # where the line bends; if empty, knot_count of them are estimated
  knot_count: 1

nodes:
  # ---------------------------------------------------------------- The table
  start: {chart: ST, do: type_variables, to: goal}
  goal:
    ask: goal
    show: data
    options:
      rows: {to: rows, set: {purpose: discover}}
      segment: {to: segment_sizes, detour: true, set: {goal: rows, purpose: segment}}
      model: {to: rows, detour: true, set: {goal: rows, purpose: model}}
      distances: {to: distances, more: true, needs: [{if: matrix == 'distances', otherwise: not_distances}]}
      variables: {to: variables_source, needs: [{if: numeric_variables >= 2, otherwise: too_few_numbers}]}
      regression: {to: regression_alone, more: true, needs: [{if: numeric_variables >= 1, otherwise: no_numbers}]}
    recommend:
      - {if: matrix == 'distances', answer: distances, because: holds_distances}
      - {if: matrix == 'correlations', answer: variables, because: holds_correlations}
      - {if: purpose == 'segment', answer: segment, because: as_set}
      - {if: purpose == 'model', answer: model, because: as_set}
      - {if: goal != 'auto', because: as_set}
      - {answer: rows, because: holds_cases}
  segment_sizes: {ask: settings, fields: &sizes [min_k, max_k, min_share], show: data, to: rows}
  rows: {do: look_at_rows, to: rows_are_cases}
  rows_are_cases: {check: [{if: reshaping == null, to: roles}, {to: what_a_row_is}]}
  what_a_row_is:
    ask: reshape
    show: reshaped
    options: {reshape: {to: reshape}, keep: {to: roles}}
    recommend:
      - {if: reshaping == 'spread', answer: reshape, because: long_table}
      - {if: reshaping == 'repeated', answer: reshape, because: repeated_measures}
      - {if: reshaping == 'one_period', answer: reshape, because: several_periods}
      - {answer: reshape, because: receipts}
  reshape: {do: reshape_table, to: roles}
  roles: {do: propose_roles, to: one_family}
  one_family: {check: [{if: families > 1, to: which_family}, {to: variables}]}
  which_family: {ask: families, show: data, to: variables}
  variables: {ask: variables, show: data, to: screen}
  screen: {do: screen_table, to: any_concerns}
  any_concerns: {check: [{if: concerns > 0, to: concerns}, {to: encode, text: no_concerns}]}
  concerns: {ask: concerns, show: data, to: encode}
  encode: {do: encode_table, to: too_many_variables}
  too_many_variables:
    check:
      - {if: goal == 'variables', to: variables_as_numbers}
      - {if: continuous_variables > many_variables, to: reduce}
      - {if: continuous_variables > rows, to: reduce}
      - {to: variable_types}
  reduce:
    ask: reduce
    show: data
    options: {keep: {to: variable_types}, representatives: {to: reduce_variables}}
    recommend: [{answer: keep, because: any_may_matter}]
  reduce_variables: {text: cluster_variables, do: cluster_variables, to: keep_representatives}
  keep_representatives: {do: keep_representatives, to: variable_types}

  # ---------------------------------------------------------------- The method
  variable_types:
    chart: Condition1
    check:
      - {if: categorical_variables == 0, to: sample_size, text: all_continuous}
      - {if: continuous_variables == 0, to: method_categorical, text: all_categorical}
      - {to: method_mixed, text: both_kinds}
  sample_size:
    chart: Condition2
    check:
      - {if: rows < large_n, to: method_small, text: few_rows}
      - {to: any_advice, text: many_rows}
  # The look-ahead only changes what is recommended. It has nothing to say of a method that the user chose or adjusted.
  any_advice:
    check:
      - {if: advice == false, to: method_large}
      - {if: abundances == true, to: method_large}
      - {if: own_method == true, to: method_large}
      - {if: purpose == 'model', to: method_large}
      - {if: standardize == false, to: method_large}
      - {if: even_out == true, to: method_large}
      - {if: covariance != 'auto', to: method_large}
      - {if: threshold != null, to: method_large}
      - {to: look_ahead}
  look_ahead: {do: look_ahead, to: method_large}
  method_small:
    text: which_method
    ask: method
    show: data
    options:
      hierarchical: &tree
        to: tree_advice
        needs: &tree_needs
          - {if: weights == 'none', otherwise: tree_weights}
          - {if: rows <= tree_row_limit, otherwise: tree_too_large}
      gmm: {to: gmm_advice}
      kmeans: {to: search}
    recommend:
      - &as_set {if: own_method == true, because: as_set}
      - {if: abundances == true, answer: hierarchical, because: abundances_tree}
      - {if: abundances == true, answer: kmeans, because: abundances_tree}
      - {answer: hierarchical, because: tree_suits}
      - {answer: gmm, because: no_tree}
  method_large:
    chart: Operation2
    ask: method
    show: data
    options: {gmm: {to: gmm_form}, kmeans: {to: kmeans_form}, hierarchical: *tree}
    recommend:
      - *as_set
      - {if: threshold != null, answer: hierarchical, because: threshold_given}
      - {if: abundances == true, answer: hierarchical, because: abundances_tree}
      - {if: abundances == true, answer: kmeans, because: abundances_tree}
      - {if: advised_model == true, answer: gmm, because: groups_ahead}
      - {if: advised_groups == 1, answer: kmeans, because: continuum_ahead}
      - {if: advised_groups > 1, answer: kmeans, because: unusable_ahead}
      - {answer: gmm, because: gmm_suits}
  kmeans_form: {text: advice_followed, check: [{if: advised_model == false, to: even_for_kmeans}, {to: plain_kmeans}]}
  even_for_kmeans: {text: follow_advice, do: follow_advice, to: search}
  plain_kmeans: {text: drop_advice, do: drop_advice, to: search}
  gmm_form: {text: advice_followed, check: [{if: advised_model == true, to: complete_enough}, {to: plain_gmm}]}
  plain_gmm: {text: drop_advice, do: drop_advice, to: gmm_ready}
  gmm_advice:
    text: any_advice
    check:
      - {if: advice == false, to: gmm_ready}
      - {if: own_method == true, to: gmm_ready}
      - {if: purpose == 'model', to: gmm_ready}
      - {if: standardize == false, to: gmm_ready}
      - {if: covariance != 'auto', to: gmm_ready}
      - {to: look_at_mixtures}
  look_at_mixtures: {text: look_ahead, do: look_ahead, to: complete_enough}
  complete_enough:
    check:
      - {if: incomplete_share > most_incomplete, to: gmm_ready, text: plain_for_missing}
      - {if: advised_evening == true, to: robust_gmm, text: robust_evened}
      - {to: robust_gmm, text: robust_form}
  robust_gmm: {text: follow_advice, do: follow_advice, set: {covariance: robust}, to: gmm_criterion}
  method_categorical:
    text: which_method
    ask: method
    show: data
    options:
      lca: {to: lca_criterion}
      hierarchical: &gower {text: gower_tree, to: tree_advice, needs: *tree_needs}
      gmm: &gmm_on_numbers
        {text: gmm_on_numbers, to: numbers_for_gmm, more: true, needs: [{if: usable_as_numbers > 0, otherwise: all_nominal}]}
      kmeans: &kmeans_on_numbers
        {text: kmeans_on_numbers, to: numbers_for_kmeans, more: true, needs: [{if: usable_as_scores > 0, otherwise: all_nominal}]}
    recommend: [*as_set, {answer: lca, because: lca_suits}]
  method_mixed:
    text: which_method
    ask: method
    show: data
    options:
      mixed: {to: mixed_ready}
      hierarchical: *gower
      lca: {text: lca_on_items, to: items_for_lca, more: true}
      gmm: *gmm_on_numbers
      kmeans: *kmeans_on_numbers
    recommend:
      - *as_set
      - {if: model_affordable == true, answer: mixed, because: mixed_suits}
      - {if: rating_share >= battery_share, answer: gmm, because: battery_as_scores}
      - {answer: hierarchical, because: too_few_for_model}
      - {answer: mixed, because: mixed_suits}
  numbers_for_gmm: {text: keep_numbers, do: keep_numbers, to: gmm_advice}
  numbers_for_kmeans: {text: keep_numbers, do: keep_numbers, to: search}
  items_for_lca: {do: keep_items, to: lca_criterion}
  gmm_ready: {text: drop_redundant, do: drop_redundant, to: gmm_criterion}
  mixed_ready: {text: drop_redundant, do: drop_redundant, to: lca_criterion}
  gmm_criterion:
    text: which_criterion
    only: {if: purpose != 'segment'}
    ask: criterion
    show: data
    options:
      bic: {chart: Criterion3, to: search}
      aic: {chart: Criterion2, to: search}
      adjust: {to: gmm_settings, more: true, detour: true}
    recommend: &bic_first [{if: criterion == 'bic', because: bic_suits}, {because: as_set}]
  lca_criterion:
    text: which_criterion
    only: {if: purpose != 'segment'}
    ask: criterion
    show: data
    options:
      bic: {chart: Criterion3LCA, to: search}
      aic: {chart: Criterion2LCA, to: search}
      adjust: {to: lca_settings, more: true, detour: true}
    recommend: *bic_first
  gmm_settings: {text: search_settings, ask: settings, to: gmm_criterion,
                 fields: [k, max_k, patience, stop, covariance, starts, resamples]}
  lca_settings: {text: search_settings, ask: settings, to: lca_criterion,
                 fields: [k, max_k, patience, stop, ordinal, min_rows_per_parameter, starts, resamples]}

  # ---------------------------------------------------------------- A tree, cut by eye
  distances: {do: take_distances, to: linkage}
  tree_advice:
    text: any_advice
    check:
      - {if: advice == false, to: own_tree}
      - {if: own_method == true, to: own_tree}
      - {if: purpose == 'model', to: own_tree}
      - {if: threshold != null, to: own_tree}
      - {if: even_out == true, to: own_tree}
      - {if: distance != 'euclidean', to: own_tree}
      - {if: standardize == false, to: own_tree}
      - {to: look_at_trees}
  own_tree: {text: drop_advice, do: drop_advice, to: linkage}
  look_at_trees: {text: look_ahead, do: look_at_trees, to: linkage}
  linkage:
    chart: Operation1
    ask: linkage
    show: data
    options:
      ward: {chart: Distance4, to: ward_form}
      complete: {chart: Distance2, to: plain_tree}
      single: {chart: Distance1, to: plain_tree}
      centroid: {chart: Distance3, to: plain_tree}
      average: &further {to: plain_tree, more: true}
      median: *further
      mcquitty: *further
      flexible: *further
      density: *further
      twostage: *further
      eml: *further
      adjust: {to: tree_settings, more: true, detour: true}
    recommend:
      - {if: linkage != 'ward', because: as_set}
      - {if: advised_evening == true, because: ward_evened}
      - {because: ward_suits}
  tree_settings: {ask: settings, fields: [distance, standardize, squared, beta, neighbours, max_k, even_out], to: own_settings}
  own_settings: {text: drop_advice, do: drop_advice, to: linkage}
  ward_form: {text: advice_followed, check: [{if: advised_evening == true, to: even_for_ward}, {to: grow}]}
  even_for_ward: {text: follow_advice, do: follow_advice, to: grow}
  plain_tree: {text: drop_advice, do: drop_advice, to: grow}
  grow: {do: grow_tree, to: suggest_cut}
  suggest_cut: {do: suggest_cut, to: cut_given}
  cut_given: {check: [{if: fixed == true, to: move_threshold}, {to: by_eye}]}
  by_eye: {chart: Criterion0, ask: cut, show: tree, to: just_right}
  just_right: {check: [{if: other_method == true, to: switch, more: true, text: switching}, {if: fixed == true, to: move_threshold}, {to: cut}]}
  move_threshold: {chart: Adjustment1, do: cut_tree, to: any_strays}
  cut: {do: cut_tree, to: any_strays}

  # ---------------------------------------------------------------- Every other method: raise k while the criterion falls
  search: {do: start_search, to: size}
  size:
    chart: {lca: Error1, mixed: Error1}
    check:
      - {if: modelled_items == 0, to: fit}
      - {if: trial_k == 1, to: fit}
      - {if: unidentified_parameters > 0, to: patterns_matter, text: too_few_patterns}
      - {if: ordinal == true, to: ordered_size}
      - {if: rows_per_parameter < min_rows_per_parameter, to: rows_matter, text: too_few_rows}
      - {to: fit, text: enough_rows}
  ordered_size:
    text: size
    chart: {lca: Error1, mixed: Error1}
    check:
      - {if: rows_per_parameter < min_rows_per_parameter, to: rows_matter, text: too_few_rows_ordered}
      - {to: fit, text: enough_rows_ordered}
  fit: {chart: {kmeans: Algorithm1, gmm: Algorithm2, lca: Algorithm3, mixed: Algorithm3}, do: fit, show: criterion, to: repeated}
  repeated:
    check:
      - {if: criterion_lead == null, to: splits}
      - {if: starts_run >= max_starts, to: splits}
      - {if: behind_best > contender_gap, to: splits}
      - {if: criterion_lead > contender_gap, to: splits}  # if it stays the best, it gets its starts at the end
      - {if: starts_at_best < min_repeats, to: more_starts}
      - {to: splits}
  splits: {do: split_classes, show: criterion, to: trend}
  more_starts: {do: add_starts, show: criterion, to: repeated}
  trend:
    chart: {kmeans: Criterion1, gmm: [Criterion2, Criterion3], lca: &lca [Criterion2LCA, Criterion3LCA], mixed: *lca}
    check:
      - {if: k != null, to: given_k_usable}
      - {if: best_k == null, to: unusable_fit}
      - {if: trial_k >= largest_k, to: repair_needed}
      - {if: trial_k >= max_k, to: further}
      - {if: stop == 'elbow', to: raise}
      - {if: steps_since_best >= patience, to: whole_range}
      - {to: raise}
  further:
    check:
      - {if: trial_k >= k_limit, to: repair_needed}
      - {if: stop == 'elbow', to: repair_needed}
      - {if: steps_since_best >= patience, to: repair_needed}
      - {if: advised_groups == 1, to: repair_needed}  # a continuum can be cut ever more finely
      - {to: raise}
  whole_range: {check: [{if: purpose != 'model', to: repair_needed}, {if: range_given == true, to: raise}, {to: repair_needed}]}
  raise: {chart: {kmeans: Adjustment2, gmm: Adjustment2}, do: raise_k, to: size}
  given_k_usable:
    check:
      - {if: covariance != 'robust', to: given_k_sound}
      - {if: advised_model == true, to: shortlist}  # so many groups may be best made by joining more classes
      - {to: given_k_sound}
  given_k_sound: {text: given_k_usable, check: [{if: fit_usable == true, to: any_tests}, {to: unusable_fit}]}
  unusable_fit: {end: refused}
  pick: {do: pick_k, to: best_repeated}
  best_repeated:
    text: repeated
    check:
      - {if: chosen_starts >= max_starts, to: any_items}
      - {if: search_end == 'decreasing', to: any_items}
      - {if: chosen_repeats < min_repeats, to: last_starts}
      - {to: any_items}
  last_starts: {text: more_starts, do: add_starts, show: criterion, to: pick}
  any_items:
    check:
      - {if: modelled_items < 3, to: any_tests}
      - {if: purpose == 'segment', to: any_tests}
      - {if: joined_pairs >= most_joined_pairs, to: any_tests}
      - {to: dependence, more: true}
  dependence: {do: seek_dependence, show: criterion, to: any_dependence}
  any_dependence: {check: [{if: joining_gain == null, to: any_tests}, {if: joined_pairs > 0, to: join_items}, {to: join_or_not}]}
  join_or_not:
    ask: join
    show: criterion
    options: {join: {to: join_items}, keep: {to: any_tests}}
    recommend: [{if: purpose == 'model', answer: keep, because: plain_model}, {answer: join, because: joining_helps}]
  join_items: {do: join_items, to: search}
  any_tests:
    check:
      - {if: purpose == 'model', to: check_models, text: literally}
      - {if: advice == false, to: k_given}
      - {if: k != null, to: lone_rows}
      - {if: modelled_items == 0, to: shortlist}
      - {if: own_method == true, to: shortlist}
      - {to: look_at_items}
  look_at_items: {text: look_ahead, do: look_at_items, to: shortlist}
  check_models: {do: check_models, optional: true, show: criterion, to: k_given}
  lone_rows: {do: set_lone_rows_aside, to: finish}
  shortlist: {do: shortlist, to: any_usable}
  any_usable:
    check:
      - {if: modelled_items == 0, to: how_many}
      - {if: usable == true, to: how_many}
      - {if: own_method == true, to: how_many}
      - {to: scores_or_classes, more: true}
  scores_or_classes:
    ask: segments_by
    show: criterion
    options: {scores: {to: advise_scores, detour: true, set: {method: kmeans}}, classes: {to: how_many, detour: true}}
    recommend: [{answer: scores, because: classes_unusable}]
  advise_scores: {text: segments_by.scores, do: advise_scores, to: even_for_kmeans}
  k_given: {check: [{if: k != null, to: finish}, {to: how_many}]}
  how_many: {ask: clusters, show: shortlist, to: same_method}
  same_method: {check: [{if: other_method == true, to: switch, more: true, text: switching}, {to: finish}]}
  switch: {chart: Algorithm2, do: switch_method, to: classify}
  finish: {do: finish_fit, to: classify}
  classify:
    chart: {kmeans: Summary3KM, gmm: &likeliest [Summary2LCA, Summary3LCA], lca: *likeliest, mixed: *likeliest}
    do: classify
    to: any_joining
  any_joining: {check: [{if: joins == true, to: join_classes}, {to: any_strays}]}
  join_classes: {chart: Join, do: take_groups, to: any_strays}
  any_strays: {check: [{if: strays > 0, to: any_changes, notice: true, text: strays}, {to: any_changes}]}
  any_changes: {check: [{if: merge != null, to: by_hand, more: true}, {if: split != null, to: by_hand, more: true}, {to: profiles}]}
  by_hand: {do: change_by_hand, to: profiles}

  # ---------------------------------------------------------------- Too many parameters
  patterns_matter:
    text: minimum_passed
    check:
      - {if: steps_since_best > 0, to: repair_needed}
      - {if: k != null, to: given_k_unidentified}
      - {to: lca_too_few_patterns}
  given_k_unidentified: {end: refused}
  lca_too_few_patterns:
    ask: too_few_patterns
    show: criterion
    options:
      keep: &keep_best {text: keep_best, to: repair_needed, needs: [{if: best_k != null, otherwise: nothing_fitted}]}
      more_items: {to: variables}
    recommend: [{answer: keep, because: best_supported}]
  rows_matter: {text: minimum_passed, check: [{if: steps_since_best > 0, to: repair_needed}, {to: plan}]}
  plan: {do: plan_repair, to: lca_too_few_rows}
  lca_too_few_rows:
    ask: too_few_rows
    show: repair
    options:
      ordinal: {to: order_items, needs: [{if: unordered_ratings > 0, otherwise: no_ratings}]}
      plan: {to: any_merges, needs: [{if: plan_steps > 0, otherwise: no_plan}]}
      edit: {to: lca_remedies, needs: [{if: plan_steps > 0, otherwise: no_remedies}]}
      keep: *keep_best
    recommend:
      - {if: k != null, answer: ordinal, because: order_loses_nothing}
      - {if: k != null, answer: plan, because: plan_for_given_k}
      - {if: purpose == 'segment', answer: keep, because: segments_need_no_repair}
      - {answer: ordinal, because: order_loses_nothing}
      - {if: ordered_k > 1, answer: keep, because: questions_matter_more}
      - {answer: plan, because: plan_to_look}
      - {answer: keep, because: no_more_classes}
  order_items: {do: order_items, to: search}
  lca_remedies: {ask: remedies, show: repair, to: any_merges}
  any_merges: {check: [{if: chosen_merges > 0, to: merge_levels}, {to: any_drops}]}
  merge_levels: {chart: Conversion1, do: merge_levels, to: any_drops}
  any_drops: {check: [{if: chosen_drops > 0, to: drop_variables}, {to: repaired}]}
  drop_variables: {chart: Conversion2, do: drop_variables, to: repaired}
  repaired: {do: encode_repaired, to: search}
  repair_needed: {check: [{if: needless_repair == true, to: undo_repair, text: needless_repair}, {to: pick}]}
  undo_repair: {do: undo_repair, to: pick}

  # ---------------------------------------------------------------- Profiles and checks
  profiles:
    chart: {hierarchical: Summary1HC, kmeans: [Summary1KM, Summary2KM], gmm: Summary1LCA, lca: Summary1LCA, mixed: Summary1LCA}
    do: profile_clusters
    to: any_tree
  any_tree: {check: [{if: has_tree == true, to: other_linkages}, {to: assess}]}
  other_linkages: {do: compare_linkages, optional: true, to: assess}
  assess: {do: assess, show: profiles, to: resample}
  resample: {do: resample, optional: true, show: profiles, to: verdict}

  # ---------------------------------------------------------------- The analysis per cluster
  complete:
    chart: ED
    check:
      - {if: clusters == 1, to: any_regression}
      - {if: describing_variables > 0, to: compare}
      - {to: any_predictors}
  compare: {do: compare_clusters, optional: true, show: profiles, to: any_predictors}
  any_predictors: {check: [{if: given_predictors > 0, to: explain}, {to: any_regression}]}
  explain: {do: explain_membership, to: any_regression}
  any_regression: {check: [{if: regression_y != null, to: regress}, {if: regression_x != null, to: regress}, {to: names_fit}]}
  regress: {do: regress, to: names_fit}
  names_fit:
    check:
      - {if: given_names == 0, to: per_cluster}
      - {if: given_names == clusters, to: per_cluster}
      - {to: per_cluster, notice: true, text: names_unused}
  per_cluster:
    chart: StratifiedAnalysis
    ask: next
    show: summary
    options:
      finish: {to: done}
      names: {to: names}
      join: {to: which_to_join, more: true, needs: [{if: clusters > 2, otherwise: too_few_to_join}]}
      split: {to: which_to_split, more: true, needs: [{if: has_variables == true, otherwise: nothing_to_split_by}]}
      regression: {to: regression_per_cluster, more: true}
      segment: {to: resegment, more: true, set: {purpose: segment, k: null}}
      predictors:
        to: predictors
        more: true
        needs: [{if: describing_variables > 0, otherwise: nothing_describes}, {if: clusters > 1, otherwise: only_one_group}]
      outliers: {to: leave_out_outliers, more: true, needs: [{if: outliers > 0, otherwise: no_outliers}]}
    recommend: &finished [{answer: finish, because: nothing_left}]
  which_to_join: {ask: join_clusters, show: summary, to: any_change}
  which_to_split: {ask: split_cluster, show: summary, to: any_change}
  any_change: {text: any_changes, check: [{if: finding == null, to: profiles}, {to: per_cluster}]}
  resegment: {text: segment_sizes, ask: settings, fields: *sizes, show: summary, to: segment_how}
  segment_how:
    text: any_tree
    check: [{if: has_tree == true, to: suggest_cut}, {if: voters == null, to: search}, {to: advise_again}]
  advise_again: {text: drop_advice, do: drop_advice, to: variable_types}
  names: {ask: settings, fields: [names], show: summary, to: names_fit}
  predictors: {ask: settings, fields: [predictors, reference_class], show: comparisons, to: any_predictors}
  regression_per_cluster:
    {text: which_regression, ask: settings, fields: &regression [regression_y, regression_x, knots, knot_count], to: any_regression}
  leave_out_outliers: {do: leave_out_outliers, to: variable_types}
  done: {show: summary, end: done}

  # ---------------------------------------------------------------- Beside the chart: clusters of variables, and regression alone
  variables_source: {check: [{if: matrix == 'correlations', to: cluster_variables}, {to: variables}]}
  variables_as_numbers: {text: keep_numbers, do: keep_numbers, to: cluster_variables}
  cluster_variables: {do: cluster_variables, to: variables_clustered}
  variables_clustered:
    ask: next
    show: variable_clusters
    options: {finish: {to: done}, adjust: {to: variable_settings}}
    recommend: *finished
  variable_settings: {ask: settings, fields: [maxeigen, proportion, maxclusters], show: variable_clusters, to: cluster_variables}
  regression_alone: {text: which_regression, ask: settings, fields: *regression, show: data, to: regress_alone}
  regress_alone: {do: regress, to: done}

  # ---------------------------------------------------------------- The verdict
  # Each rule says the first of its cases that holds, or nothing. The verdict is the worst `trust` that any rule gives.
  verdict:
    to: complete
    rules:
      forecast:
        - {if: clusters == 1, trust: tentative, text: undivided}
        - {if: repeats == null, trust: tentative, text: not_resampled}
        - {if: repeats < weak_repeats, trust: weak, text: forecast}
        - {if: repeats < solid_repeats, trust: tentative, text: forecast}
        - {if: finding == 'continuum', trust: tentative, text: forecast}  # a new sample may show groups, and then the cuts go
        - {if: traits_lead > 0, trust: tentative, text: forecast}
        - {if: least_jaccard < dissolved_jaccard, trust: tentative, text: forecast}
        - {trust: solid, text: forecast}
      cuts:
        - {if: tested == false, closing: true, text: untested}
        - &one {if: clusters == 1}
        - {if: finding == 'continuum', closing: true, text: cuts}
        - {if: traits_lead > 0, closing: true, text: trait_as_good}
      dissolving:
        - {if: dissolving != null, closing: true, text: dissolves}
      search:
        - &advised {if: alternatives > 0}
        - {if: search_end == 'exhausted', notice: true, text: no_more_possible}
        - {if: criterion_lead < 0, notice: true, text: lowest_elsewhere}
        - {if: criterion_lead < clear_lead, notice: true, text: narrow_lead}
      room:
        - {if: finding == 'continuum'}
        - {if: search_end == 'decreasing', notice: true, text: still_decreasing}
      criteria:
        - *advised
        - {if: aic_k != bic_k, notice: true, text: criteria_disagree}
      starts:
        - {if: finding == 'continuum'}
        - {if: chosen_repeats < min_repeats, notice: true, text: not_repeated}
      number:
        - {if: finding == 'continuum'}
        - {if: fixed == false}
        - {if: surplus_clusters > 0, notice: true, text: run_together}
        - {if: surplus_clusters < 0, notice: true, text: more_groups}
      doubtful:
        - {if: finding != 'overlapping'}
        - {if: doubtful_rows > 0, notice: true, text: doubtful_rows}
      last_class:
        - {if: finding == 'continuum'}
        - {if: least_ratio_p > significance}  # too few draws ever to reach it
        - {if: ratio_p > significance, notice: true, text: could_be_chance}
      dependence:
        - {if: dependent_pairs == null}
        - {if: dependent_pairs == 0}
        - {if: model_k == 1, notice: true, text: some_go_together}
        - {notice: true, text: locally_dependent}
      slices:
        - {if: finding == 'continuum'}
        - {if: traits_lead > 0}
        - {if: ordered_slices == true, notice: true, text: slices_of_a_scale}
      outliers:
        - {if: outliers == strays}
        - {if: outliers > 0, notice: true, text: some_outliers}
      next_step:
        - {if: tested == false, closing: true, text: next_more_data}
        - {if: clusters == 1, closing: true, text: next_segment}
        - {if: style_twins != null, closing: true, text: response_style}
        - {if: repeats == null, closing: true, text: next_resample}
        - {if: smallest_cluster < small_cluster, closing: true, text: next_small_cluster}
        - {if: finding == 'continuum', closing: true, text: next_by_use}
        - {if: least_jaccard < dissolved_jaccard, closing: true, text: next_shortlist}
        - {if: repeats >= solid_repeats, closing: true, text: next_name}
        - {if: alternatives > 1, closing: true, text: next_shortlist}
        - {closing: true, text: next_more_rows}

# A node takes the entry with its id, and an option the one named as in method.gmm, unless it names another as its `text`.
texts:
  start:
    en: Start the cluster analysis
    ja: クラスタ分析開始
    about:
      en: "The table has {file_rows} rows and {file_columns} {file_columns:column|columns}."
      ja: "表は {file_rows} 行 {file_columns} 列です。"
  goal: {en: "What do you want to do?", ja: 何をしたいですか？}
  goal.rows:
    en: Find out whether there are groups
    ja: クラスタがあるか調べる
    about:
      en: Groups of similar people, places or things. If there are none, you still get the most useful division.
      ja: 似ている人・地域・もののクラスタを探します。切れ目がない場合も、最も実用的な分け方をお示しします。
  goal.segment:
    en: Divide into segments to act on
    ja: 施策に使うセグメントに分ける
    about:
      en: Say how many you need. You get the division that is most stable and best separated.
      ja: 必要な数をご指定ください。最も安定していて、よく分かれる分け方を選びます。
  goal.model:
    en: Write up a latent class or profile analysis
    ja: 潜在クラス・潜在プロファイル分析を報告する
    about:
      en: "The flowchart, literally: the criterion's classes, never merged."
      ja: フローチャートどおり、情報量基準で選んだクラスを統合せずに報告します。
  goal.distances:
    en: Group the cases of a distance matrix
    ja: 距離行列からクラスタに分ける
    about:
      en: Each cell says how far apart two cases are. A tree is grown from those distances.
      ja: 各セルを 2 つの対象の距離として扱い、階層クラスタリングを行います。
  not_distances:
    en: A distance matrix is square and symmetric, with zeros on its diagonal. This table is not one.
    ja: 距離行列は、対角が 0 の対称な正方行列です。この表は当てはまりません。
  goal.variables:
    en: Group the variables (columns)
    ja: 変数（列）をクラスタに分ける
    about:
      en: Find sets of variables that measure much the same thing, and one to stand for each set.
      ja: ほぼ同じものを測っている変数をまとめ、それぞれの代表を選びます（変数クラスタリング）。
  too_few_numbers:
    en: Grouping variables needs at least two that are numbers or ratings.
    ja: 変数クラスタリングには、連続尺度か順序尺度の変数が 2 つ以上必要です。
  goal.regression:
    en: Only fit a line or a broken line
    ja: 回帰・折れ線回帰だけ行う
    about:
      en: Compare a straight line, a curve and a broken line for one variable against another.
      ja: 2 つの変数の関係に、直線・2 次曲線・折れ線を当てはめて比べます。
  no_numbers: {en: A regression needs columns of numbers., ja: 回帰には数値の列が必要です。}
  holds_distances:
    en: The table is square and symmetric with zeros on its diagonal, so it holds distances.
    ja: 対角が 0 の対称な正方行列なので、距離行列と考えられます。
  holds_correlations:
    en: The table is square and symmetric with ones on its diagonal, so it holds correlations.
    ja: 対角が 1 の対称な正方行列なので、相関行列と考えられます。
  as_set: {en: This is what the settings ask for., ja: 設定でこのように指定されています。}
  holds_cases:
    en: "The table looks like {file_rows} cases, one to a row."
    ja: "1 行が 1 サンプルの、{file_rows} 件のデータと考えられます。"
  segment_sizes: {en: "How many segments do you need?", ja: セグメントはいくつ必要ですか？}
  rows: {en: See what a row is, ja: 1 行が何を表すかを調べる}
  rows_are_cases: {en: "Is each row one case?", ja: 1 行が 1 件か}
  what_a_row_is: {en: "Each case has several rows. Make it one?", ja: 同じ対象が複数の行にあります。1 行にまとめますか？}
  reshape.reshape:
    en: One row for each case
    ja: 対象ごとに 1 行にまとめる
    about: {en: "{remedy}", ja: "{remedy}"}
  reshape.keep:
    en: Group the rows as they are
    ja: 今の行のまま分類する
    about:
      en: "Each of the {file_rows} rows counts as a case of its own."
      ja: "{file_rows} 行を、それぞれ別の対象として扱います。"
  long_table:
    en: Different indicators share one column, so as it stands the indicators would be the clusters.
    ja: 異なる指標が 1 つの列に並んでいるため、このままでは指標の違いがクラスタになってしまいます。
  several_periods:
    en: "The same {cases} cases come back in each period or breakdown, so each would be a cluster of its own."
    ja: "同じ {cases} 件が時点や内訳ごとに繰り返されているため、このままでは 1 件ずつがクラスタになってしまいます。"
  repeated_measures:
    en: "The same {cases} cases were measured several times, so as it stands the occasions would be the clusters."
    ja: "同じ {cases} 件を繰り返し測定しているため、このままでは測定時点の違いがクラスタになってしまいます。"
  abundances_tree:
    en: >-
      The columns are abundances with many zeros. This method compares rows by their make-up (the Hellinger distance),
      so two rows are not alike merely for lacking the same things.
    ja: 各列は、0 の多い出現量です。この手法は行どうしを構成比（Hellinger 距離）で比べるため、同じものがないというだけで似ているとはみなしません。
  one_family: {en: "Is there one family of columns?", ja: 分類に使う列のまとまりは 1 つか}
  which_family:
    en: What should the groups be based on?
    ja: どの列のまとまりでクラスタを決めますか？
    about:
      en: The table has more than one set of columns to group by. Those that you do not choose will describe the groups.
      ja: 分類に使える列のまとまりが複数あります。選ばなかった列は、クラスタの説明に使います。
  receipts:
    en: "The rows look like purchases, by {cases} customers ({case_column})."
    ja: "各行は、{cases} 人の顧客（{case_column}）の購入記録のようです。"
  reshape: {en: Make one row for each case, ja: 対象ごとに 1 行にまとめる}
  roles: {en: Choose the variables that define the groups, ja: 分類に使う変数を選ぶ}
  variables:
    en: Which variables define the groups?
    ja: どの変数でクラスタを決めますか？
    about:
      en: Check each type. Variables that only describe take no part in the grouping, and are compared afterwards.
      ja: 変数型をご確認ください。説明用の変数は分類には使わず、分類のあとでクラスタごとに比べます。
  screen: {en: Look for outliers and other traps, ja: 外れ値などの点検}
  any_concerns: {en: "Is anything suspicious?", ja: 気になる点はあるか}
  no_concerns: {en: Nothing in the table looks suspicious., ja: 気になる点はありませんでした。}
  concerns: {en: "How should these be handled?", ja: 次の点をどのように扱いますか？}
  encode:
    en: Prepare the table
    ja: データの準備
    about:
      en: "{rows} rows are used, with {continuous_variables} continuous and {categorical_variables} categorical variables."
      ja: "{rows} 行を使います。連続尺度が {continuous_variables} 個、名義・順序尺度が {categorical_variables} 個です。"
  too_many_variables: {en: "Are there very many variables?", ja: 変数の数の確認}
  reduce:
    en: Cut down the number of variables?
    ja: 変数を絞り込みますか？
    about:
      en: "There are {continuous_variables} continuous variables for {rows} rows."
      ja: "{rows} 行に対して、連続尺度の変数が {continuous_variables} 個あります。"
  reduce.keep:
    en: Keep them all
    ja: すべて使う
    about:
      en: Nothing is lost, but something measured by many variables counts many times over.
      ja: 情報は失われませんが、似た変数が多い事柄ほど強く結果に影響します。
  reduce.representatives:
    en: Keep one from each cluster of variables
    ja: 変数クラスタごとに代表を 1 つ残す
    about:
      en: Similar variables are grouped, and the most typical of each group stays. The rest only describe.
      ja: 似た変数をまとめ、最も典型的なものを残します。残りは説明用になります。
  any_may_matter:
    en: Any of them might be what sets a group apart, so none is dropped unless you ask.
    ja: どの変数がクラスタの違いを表すか分からないため、ご指定がない限りすべて残します。
  cluster_variables: {en: Cluster the variables, ja: 変数クラスタリング}
  keep_representatives: {en: Keep the representatives, ja: 代表の変数を残す}
  variable_types: {en: Check the variable types, ja: 変数型の確認}
  all_continuous: {en: Every variable is continuous., ja: すべて連続尺度です。}
  all_categorical: {en: Every variable is nominal or ordinal., ja: すべて名義尺度か順序尺度です。}
  both_kinds: {en: Continuous and categorical variables are mixed., ja: 連続尺度と名義・順序尺度が混在しています。}
  sample_size: {en: Number of rows, ja: N数}
  few_rows: {en: "{rows} rows < {large_n}", ja: "{rows} 行で、{large_n} 行未満です。"}
  many_rows: {en: "{rows} rows ≥ {large_n}", ja: "{rows} 行で、{large_n} 行以上です。"}
  which_method: {en: "Which method?", ja: どの手法を使いますか？}
  method.hierarchical:
    en: Hierarchical clustering
    ja: 階層クラスタリング
    about:
      en: Joins the closest rows step by step into a tree, which you cut where the groups look right.
      ja: 近いものから順にまとめて樹形図を作り、ちょうどいい高さで切ります。
  tree_weights:
    en: A tree cannot use weights. Use k-means or a mixture, or leave the weights out.
    ja: 階層クラスタリングでは重みを使えません。ほかの手法を選ぶか、重みの指定を外してください。
  tree_too_large:
    en: "A tree compares every pair of rows, so it takes at most {tree_row_limit}, and there are {rows}. Use k-means or a mixture."
    ja: "階層クラスタリングはすべての行の組を比べるため、{tree_row_limit} 行が上限です（現在 {rows} 行）。k-means法か混合分布をお使いください。"
  method.gmm:
    en: Gaussian mixture
    ja: 正規混合分布
    about:
      en: Allows groups of different size and shape, and gives each row a probability of being in each.
      ja: 大きさや形の違うクラスタを扱え、各サンプルの所属確率も分かります（潜在プロファイル分析）。
  method.kmeans:
    en: k-means
    ja: k-means法
    about:
      en: Puts each row with the nearest centre. Simple to explain, but it expects round groups of similar size.
      ja: 各サンプルを最も近い中心に割り当てます。分かりやすい反面、同じくらいの大きさの丸いクラスタが前提です。
  tree_suits:
    en: "With {rows} rows, fewer than {large_n}, a tree shows every row and needs no model."
    ja: "{rows} 行と {large_n} 行に満たないため、モデルを仮定せずに全体を見渡せる樹形図が適しています。"
  no_tree:
    en: A tree cannot be used here, and a mixture makes the fewest assumptions of the rest.
    ja: 階層クラスタリングは使えないため、残りのうち最も柔軟な手法をおすすめします。
  method_large: {en: "Which non-hierarchical method?", ja: どの非階層クラスタリングを使いますか？}
  threshold_given: {en: "A threshold was given, and only a tree has one.", ja: 閾値が指定されているためです。}
  gmm_suits:
    en: "{rows} rows are enough to estimate the size and shape of each group, which k-means cannot do."
    ja: "{rows} 行あれば、各クラスタの大きさと形まで推定できます。k-means法ではそれができません。"
  method.lca:
    en: Latent class analysis
    ja: 潜在クラス分析
    about:
      en: Finds classes of rows that tend to give the same answers, with each row's probability of being in each.
      ja: 回答の傾向が似たクラスを見つけ、各サンプルの所属確率を求めます。
  gower_tree:
    en: Hierarchical clustering (Gower distance)
    ja: 階層クラスタリング（Gower距離）
    about:
      en: Grows a tree from how many answers and measurements two rows share. It needs few rows.
      ja: 回答や値がどれだけ近いかをもとに樹形図を作ります。少ない行数でも使えます。
  gmm_on_numbers:
    en: Gaussian mixture on numbers only
    ja: 数値だけで正規混合分布
    about:
      en: Ratings count as evenly spaced scores, and nominal variables only describe the groups.
      ja: 順序尺度を等間隔の得点とみなし、名義尺度は説明用にします。
  all_nominal:
    en: Every variable is nominal. Use latent class analysis, or change the types to continuous.
    ja: すべて名義尺度です。潜在クラス分析を使うか、変数型を連続尺度に変更してください。
  kmeans_on_numbers:
    en: k-means on numbers only
    ja: 数値だけで k-means法
    about:
      en: Ratings count as evenly spaced scores, and nominal variables only describe the groups.
      ja: 順序尺度を等間隔の得点とみなし、名義尺度は説明用にします。
  lca_suits:
    en: "All {categorical_variables} variables are categories or ratings, for which averages and distances mislead."
    ja: "{categorical_variables} 個の変数がすべて名義尺度か順序尺度で、平均や距離がなじまないためです。"
  method.mixed:
    en: One latent class model of both kinds
    ja: 混合型の潜在クラス分析
    about:
      en: Uses the measurements and the categories together, each in the way that suits it.
      ja: 連続尺度と名義・順序尺度を、それぞれに合った形で同時に使います。
  lca_on_items:
    en: Latent class analysis on categories only
    ja: 名義・順序尺度だけで潜在クラス分析
    about: {en: The continuous variables only describe the groups., ja: 連続尺度の変数は説明用にします。}
  mixed_suits:
    en: "It uses all {continuous_variables} continuous and {categorical_variables} categorical variables, so nothing is thrown away."
    ja: "連続尺度 {continuous_variables} 個と名義・順序尺度 {categorical_variables} 個を、すべて生かせるためです。"
  battery_as_scores:
    en: "Most of the variables are ratings, and {rows} rows are too few for a class model of every answer. As scores, they need far fewer."
    ja: "変数の多くが評定尺度で、{rows} 行では回答ごとの潜在クラスモデルを推定できません。得点として扱えば、少ない行数で分析できます。"
  too_few_for_model:
    en: "{rows} rows are too few to estimate a model of all these variables, and a tree needs none."
    ja: "{rows} 行では、これらの変数すべてのモデルを推定するには足りません。樹形図ならモデルが不要です。"
  keep_numbers: {en: Keep the numbers, ja: 数値の変数を残す}
  items_for_lca: {en: Keep the categories, ja: 名義・順序尺度を残す}
  drop_redundant: {en: Set aside variables that repeat others, ja: ほかの変数から決まる変数を除く}
  which_criterion:
    en: Which criterion should choose the number of classes?
    ja: どの情報量基準でクラス数を選びますか？
    about:
      en: A criterion weighs how well a model fits against how complicated it is. Lower is better.
      ja: 情報量基準は、当てはまりのよさとモデルの複雑さのバランスを表します。小さいほどよいモデルです。
  criterion.bic:
    en: BIC
    ja: BIC
    about:
      en: Adds a class only when the data clearly need it.
      ja: データがはっきり必要とするときだけ、クラスを増やします。
  criterion.aic:
    en: AIC
    ja: AIC
    about:
      en: Adds classes more readily. It can find a faint class, but often finds too many.
      ja: クラスを増やしやすい基準です。かすかなクラスも拾えますが、多くなり過ぎがちです。
  criterion.adjust: {en: Change how the search is run…, ja: 探索の設定を変える…}
  bic_suits:
    en: "With {rows} rows, BIC finds the true number more often than AIC. Both will be shown."
    ja: "{rows} 行の場合、BIC のほうが AIC より正しいクラス数を選びやすいためです。両方とも表示します。"
  search_settings: {en: Settings for the search, ja: 探索の設定}
  distances: {en: Read the distances, ja: 距離行列の読み込み}
  linkage: {en: "How should clusters be joined?", ja: クラスタ間の距離をどう測りますか？}
  linkage.ward:
    en: Ward's method
    ja: Ward法
    about:
      en: Joins the pair that adds least to the spread within clusters. Gives compact groups.
      ja: クラスタ内のばらつきが最も増えない組をまとめます。まとまりのよいクラスタになります。
  linkage.complete:
    en: Complete linkage
    ja: 最大距離（最長距離法）
    about:
      en: Judges two clusters by their farthest members. Compact, but swayed by outliers.
      ja: 最も遠いサンプルどうしの距離で測ります。まとまりはよいものの、外れ値に影響されます。
  linkage.single:
    en: Single linkage
    ja: 最小距離（最短距離法）
    about:
      en: Judges them by their nearest members. Follows long shapes, but tends to chain everything together.
      ja: 最も近いサンプルどうしの距離で測ります。細長い形に強い反面、鎖状につながりがちです。
  linkage.centroid:
    en: Centroid linkage
    ja: 重心距離
    about:
      en: Judges them by their means. Resists outliers, but branches of the tree may cross.
      ja: 重心どうしの距離で測ります。外れ値に強い反面、樹形図の枝が逆転することがあります。
  linkage.average:
    en: Average linkage
    ja: 群平均法
    about: {en: The mean distance between their members., ja: サンプルどうしの距離の平均で測ります。}
  linkage.median:
    en: Median linkage
    ja: メディアン法
    about:
      en: Like centroid, but small and large clusters count alike.
      ja: 重心距離に似ていますが、クラスタの大きさを考慮しません。
  linkage.mcquitty:
    en: McQuitty's method
    ja: McQuitty法
    about:
      en: Like average, but small and large clusters count alike.
      ja: 群平均法に似ていますが、クラスタの大きさを考慮しません。
  linkage.flexible:
    en: Flexible beta
    ja: 可変法
    about:
      en: "A dial between chaining and compact groups, now at β = {beta}."
      ja: "β（現在 {beta}）で、つながりやすさとまとまりのよさを調整します。"
  linkage.density:
    en: Density linkage
    ja: 密度法
    about: {en: "Follows crowded regions, whatever their shape.", ja: 形によらず、サンプルが密な領域をたどります。}
  linkage.twostage:
    en: Two-stage density linkage
    ja: 二段階密度法
    about:
      en: Like density, but each crowded region is finished before any two are joined.
      ja: 密度法に似ていますが、密な領域をそれぞれ完成させてからつなぎます。
  linkage.eml:
    en: Maximum likelihood (EML)
    ja: 最尤法（EML）
    about:
      en: Like Ward's, but allows groups of unequal size.
      ja: Ward法に似ていますが、大きさの違うクラスタを許します。
  linkage.adjust: {en: Change the distance or the scaling…, ja: 距離や標準化の設定を変える…}
  ward_suits:
    en: It recovers compact groups more reliably than the others, and one odd row does little harm.
    ja: まとまったクラスタを最も安定して見つけられ、少数の外れ値にも左右されにくいためです。
  tree_settings: {en: Settings for the tree, ja: 階層クラスタリングの設定}
  grow: {en: Grow the tree, ja: 樹形図の作成}
  suggest_cut: {en: Suggest a threshold, ja: 閾値の提案}
  cut_given: {en: "Was the cut given?", ja: 閾値の指定があるか}
  by_eye:
    en: Where should the tree be cut?
    ja: 樹形図をどの高さで切りますか？
    about:
      en: A good cut crosses long branches. Lower the threshold for more clusters, and raise it for fewer.
      ja: 長い枝を横切る高さが目安です。閾値を下げるとクラスタが増え、上げると減ります。
  just_right: {en: "Was the suggested cut just right?", ja: 提案の閾値でちょうどいいか}
  move_threshold:
    en: Move the threshold
    ja: 閾値を上下させる
    about:
      en: "A threshold of {cut_height} gives {cut_k} {cut_k:cluster|clusters}."
      ja: "閾値 {cut_height} で {cut_k} クラスタになります。"
  cut:
    en: Cut the tree
    ja: 樹形図を切る
    about:
      en: "A threshold of {cut_height} gives {cut_k} {cut_k:cluster|clusters}."
      ja: "閾値 {cut_height} で {cut_k} クラスタになります。"
  search: {en: Begin the search for k, ja: クラス数の探索開始}
  size: {en: Parameter count, ja: パラメータ数の確認}
  enough_rows:
    en: "There are enough rows: {trial_k} classes have {parameters} parameters, with {rows_per_parameter:.1f} rows for each."
    ja: "問題ありません。{trial_k} クラスのパラメータは {parameters} 個で、1 個あたり {rows_per_parameter:.1f} 行あります。"
  enough_rows_ordered:
    en: "There are enough rows: {trial_k} classes add {parameters} parameters to those of one, with {rows_per_parameter:.1f} rows for each."
    ja: "問題ありません。{trial_k} クラスでは 1 クラスよりパラメータが {parameters} 個増え、1 個あたり {rows_per_parameter:.1f} 行あります。"
  too_few_rows_ordered:
    en: "Too few rows: {trial_k} classes add {parameters} parameters to those of one, with {rows_per_parameter:.2f} rows for each."
    ja: "行数が足りません。{trial_k} クラスでは 1 クラスよりパラメータが {parameters} 個増え、1 個あたり {rows_per_parameter:.2f} 行です。"
  too_few_patterns:
    en: "Too few patterns: the possible answers cannot fix {unidentified_parameters} of the {parameters} parameters of {trial_k} classes."
    ja: "回答パターンが足りません。{trial_k} クラスの {parameters} 個のパラメータのうち {unidentified_parameters} 個が定まりません。"
  too_few_rows:
    en: "Too few rows: {trial_k} classes have {parameters} parameters, with {rows_per_parameter:.1f} rows for each."
    ja: "行数が足りません。{trial_k} クラスではパラメータが {parameters} 個で、1 個あたり {rows_per_parameter:.1f} 行です。"
  fit:
    en: Fit the model
    ja: モデルの推定
    about: {en: "k = {trial_k}", ja: "k = {trial_k}"}
  repeated: {en: "Did several starts reach the best fit?", ja: 最良の解が再現したか}
  splits: {en: Start again from split classes, ja: クラスを分割した初期値で再推定}
  whole_range: {en: "Was a range of k asked for?", ja: クラス数の範囲の指定があるか}
  any_tests: {en: "Is a model to be reported?", ja: モデルの報告が目的か}
  check_models: {en: Test each model by simulation, ja: 各モデルをシミュレーションで検定}
  k_given: {en: "Was k given?", ja: クラス数の指定があるか}
  finish: {en: Refine the estimates, ja: 推定値の仕上げ}
  more_starts: {en: Run more starts, ja: 初期値を増やす}
  trend: {en: "Has the criterion stopped decreasing?", ja: 情報量基準は最小か}
  raise: {en: Add one class, ja: クラス数を1増やす}
  given_k_usable: {en: "Is the fit sound?", ja: 推定は正常か}
  unusable_fit:
    en: The model cannot be fitted
    ja: モデルを推定できません
    about:
      en: "Every fit with k = {trial_k} collapsed onto a few identical values or did not converge. Ask for fewer clusters, or treat rating scales as ordinal."
      ja: "k = {trial_k} の推定は、少数の同じ値に縮退したか、収束しませんでした。クラスタ数を減らすか、評定尺度を順序尺度として扱ってください。"
  pick: {en: Take the criterion's choice, ja: 情報量基準でクラス数を選ぶ}
  any_items: {en: "Could items depend on each other?", ja: 項目どうしの関連を調べるか}
  dependence: {en: Look for items that repeat each other, ja: 重複する項目を調べる}
  any_dependence: {en: "Does a pair distort the classes?", ja: クラスをゆがめる組はあるか}
  join_or_not:
    en: Two items say much the same. Allow for that?
    ja: よく似た 2 つの項目があります。関連を考慮しますか？
    about:
      en: "'{joining_first}' and '{joining_second}' go together more than classes can explain. A model that ignores this adds false classes."
      ja: "「{joining_first}」と「{joining_second}」には、クラスでは説明できない関連があります。考慮しないと、見かけのクラスが増えます。"
  join.join:
    en: Let them depend on each other, and search again
    ja: 関連を認めて探索し直す
    about: {en: Both items stay in the analysis., ja: どちらの項目も分析に使います。}
  join.keep:
    en: Keep the plain model
    ja: 通常のモデルのままにする
    about:
      en: All items are taken to be independent within a class.
      ja: クラス内ではすべての項目が独立であると仮定します。
  plain_model:
    en: "You asked for the plain model. Allowing for the pair would lower the criterion by {joining_gain:.1f}, at k = {joining_k}."
    ja: "通常のモデルをご希望のためです。関連を認めると、k = {joining_k} で基準値が {joining_gain:.1f} 小さくなります。"
  joining_helps:
    en: "It lowers the criterion by {joining_gain:.1f}, with {joining_k} {joining_k:class|classes}."
    ja: "{joining_k} クラスで、基準値が {joining_gain:.1f} 小さくなるためです。"
  join_items: {en: Let the pair depend on each other, ja: 項目どうしの関連を認める}
  how_many:
    en: "How many groups?"
    ja: "いくつに分けますか？"
  classify: {en: Assign each row to a cluster, ja: 各サンプルをクラスタに分類}
  minimum_passed: {en: "Has the minimum been passed?", ja: 基準値の最小を確認できたか}
  given_k_unidentified:
    en: The model cannot be fitted
    ja: モデルを推定できません
    about:
      en: "{categorical_variables} {categorical_variables:item gives|items give} too few answer patterns to identify {k} classes. Ask for fewer classes, or add items."
      ja: "{categorical_variables} 個の変数では回答パターンが少なく、{k} クラスを識別できません。クラス数を減らすか、変数を増やしてください。"
  lca_too_few_patterns:
    en: The items cannot tell more classes apart. What now?
    ja: これ以上のクラスは区別できません。どうしますか？
    about:
      en: "{categorical_variables} {categorical_variables:item gives|items give} too few answer patterns for {trial_k} classes, however many rows there are. Merging levels would make that worse."
      ja: "{categorical_variables} 個の変数では回答パターンが少なく、行数がいくら多くても {trial_k} クラスは推定できません。水準を減らすと逆効果です。"
  keep_best:
    en: Keep the best so far
    ja: ここまでの最良のクラス数にする
    about:
      en: "Stay with k = {best_k}, and change nothing in the data."
      ja: "データは変更せず、k = {best_k} を採用します。"
  nothing_fitted:
    en: "{rows} rows are too few for {trial_k} classes ({parameters} parameters). Ask for fewer classes, or use a tree."
    ja: "{rows} 行では {trial_k} クラス（パラメータ {parameters} 個）を推定できません。クラス数を減らすか、階層クラスタリングをお使いください。"
  too_few_patterns.more_items:
    en: Add more items
    ja: 変数を増やす
    about: {en: Go back to the list of variables., ja: 変数の一覧に戻ります。}
  best_supported:
    en: It is the best model that these items can support.
    ja: 今の変数で推定できるなかで、最もよいモデルだからです。
  plan: {en: Plan a repair, ja: 対処法の検討}
  lca_too_few_rows:
    en: There are too many parameters. What now?
    ja: パラメータが多過ぎます。どうしますか？
    about:
      en: "{trial_k} classes need {parameters} parameters. At {min_rows_per_parameter} rows for each, {rows} rows are too few."
      ja: "{trial_k} クラスには {parameters} 個のパラメータが必要です。1 個あたり {min_rows_per_parameter} 行とすると、{rows} 行では足りません。"
  too_few_rows.ordinal:
    en: Use the order of the ratings
    ja: 評定の順序を利用する
    about:
      en: "Each rating then needs one parameter a class, and the {trial_k} classes add only {ordered_parameters} to those of one."
      ja: "各評定のパラメータは 1 クラスあたり 1 個になり、{trial_k} クラスで増えるのは {ordered_parameters} 個だけです。"
  no_ratings:
    en: No rating is left whose order could be used.
    ja: 順序を利用できる評定は残っていません。
  order_loses_nothing:
    en: No answer is merged, and no question is dropped.
    ja: 回答を併合したり、質問を除いたりせずに済むためです。
  questions_matter_more:
    en: More classes could be fitted only by dropping questions. Other methods will look for them in all the answers.
    ja: これ以上クラスを増やすには、質問を除く必要があります。さらに分けられるかは、すべての回答を使う別の手法で調べます。
  order_items: {en: Use the order of the ratings, ja: 評定の順序を利用する}
  too_few_rows.plan:
    en: Apply the plan
    ja: 提案どおりに水準や変数を減らす
    about:
      en: "{plan_steps} {plan_steps:change leaves|changes leave} {plan_parameters} parameters, and {plan_loss:.1%} of the information is lost."
      ja: "{plan_steps} 件の変更でパラメータが {plan_parameters} 個になり、失う情報は {plan_loss:.1%} です。"
  no_plan:
    en: "No merging or dropping lets {rows} rows support {trial_k} classes. Ask for fewer classes, or use a tree."
    ja: "水準や変数を減らしても、{rows} 行では {trial_k} クラスを推定できません。クラス数を減らすか、階層クラスタリングをお使いください。"
  too_few_rows.edit:
    en: Choose the changes myself
    ja: 変更内容を自分で選ぶ
    about: {en: Tick the merges and drops that make sense to you., ja: 併合する水準や除く変数を一覧から選びます。}
  no_remedies: {en: No set of changes would be enough., ja: どの変更を組み合わせても足りません。}
  plan_for_given_k:
    en: "It is the least change that lets the {k} classes you asked for be estimated."
    ja: "ご指定の {k} クラスを推定できるようにする、最小限の変更だからです。"
  segments_need_no_repair:
    en: Segments can be made from the answers as they are, so nothing need be lost.
    ja: セグメントは今の回答のままで作れるため、情報を減らす必要はありません。
  plan_to_look:
    en: "More classes may be hiding: the criterion has not yet turned upwards. This is the least change that lets us look."
    ja: 情報量基準がまだ増加に転じておらず、クラスがもっとある可能性があります。それを確かめるための最小限の変更です。
  no_more_classes: {en: The rows cannot support more classes., ja: この行数では、これ以上のクラスは推定できません。}
  lca_remedies: {en: "Which changes should be made?", ja: どの変更を行いますか？}
  any_merges: {en: "Any levels to merge?", ja: 併合する水準はあるか}
  merge_levels: {en: Use fewer levels, ja: 水準数を減らす}
  any_drops: {en: "Any variables to drop?", ja: 除く変数はあるか}
  drop_variables: {en: Use fewer variables, ja: 変数を減らす}
  repaired: {en: Prepare the repaired table, ja: 変更後のデータの準備}
  repair_needed: {en: "Was the last repair needed?", ja: 直前の変更は必要だったか}
  needless_repair:
    en: Even after the repair, one more class did not help. The repair is undone, so that nothing is lost.
    ja: 変更後もクラスを増やす効果はありませんでした。情報を失わないよう、直前の変更を元に戻します。
  undo_repair: {en: Undo the repair, ja: 変更を元に戻す}
  literally:
    en: You asked for the model, so the criterion's classes are reported as they stand.
    ja: モデルの報告が目的のため、情報量基準で選んだクラスをそのまま報告します。
  next.segment:
    en: Divide into the number that I need…
    ja: 必要な数に分け直す…
    about: {en: "Compare the divisions into each number, and choose one.", ja: 数ごとの分け方を比べて選びます。}
  profiles: {en: Estimate each cluster's profile, ja: 各クラスタのプロファイルを推定}
  any_tree: {en: "Is there a tree?", ja: 樹形図はあるか}
  other_linkages: {en: See which clusters recur under other linkages, ja: ほかの距離でも現れるクラスタを調べる}
  assess: {en: Check the fit and review outliers, ja: 当てはまりと外れ値の確認}
  resample: {en: Repeat the analysis on resampled rows, ja: データを抽出し直して安定性を確認}
  complete: {en: Cluster analysis complete, ja: クラスタ分析完了}
  compare: {en: Compare the clusters on the other variables, ja: 説明用の変数でクラスタを比べる}
  any_predictors: {en: "Were predictors chosen?", ja: 所属の予測変数の指定があるか}
  explain: {en: Predict membership, ja: 所属を予測する}
  any_regression: {en: "Was a regression chosen?", ja: 回帰の指定があるか}
  regress: {en: Regress in each cluster, ja: クラスタごとの回帰}
  names_fit: {en: "Is there a name for each cluster?", ja: 名前の数は合っているか}
  names_unused:
    en: "The names were not used: there are {given_names} of them, for {clusters} {clusters:cluster|clusters}."
    ja: "名前が {given_names} 個、クラスタが {clusters} 個で数が合わないため、名前は使っていません。"
  per_cluster: {en: Analysis per cluster, ja: クラスタごとの分析}
  next.finish: {en: Finish and write the report, ja: 終了してレポートを作成する}
  next.names:
    en: Name the clusters…
    ja: クラスタに名前を付ける…
    about: {en: The names appear in the report and beside each row., ja: 名前はレポートと分類結果の表に入ります。}
  next.join:
    en: Join clusters…
    ja: クラスタを統合する…
    about: {en: "Make one of two or more that you would treat alike.", ja: 同じように扱うクラスタを 1 つにまとめます。}
  next.split:
    en: Split a cluster in two…
    ja: クラスタを 2 つに分ける…
    about: {en: The others stay as they are., ja: ほかのクラスタはそのままです。}
  too_few_to_join: {en: Joining would leave only one group., ja: 統合するとクラスタが 1 つだけになってしまいます。}
  nothing_to_split_by: {en: "The table holds only distances. Cut the tree lower instead.", ja: 距離行列では分けられません。樹形図の閾値を下げてください。}
  which_to_join: {en: "Which clusters should be joined?", ja: どのクラスタを統合しますか？}
  which_to_split: {en: "Which cluster should be split?", ja: どのクラスタを分けますか？}
  any_changes: {en: "Any changes by hand?", ja: 手作業の変更はあるか}
  by_hand: {en: Join or split clusters as set, ja: 設定に従ってクラスタを統合・分割}
  next.regression:
    en: Regress one variable on another…
    ja: クラスタごとに回帰分析をする…
    about:
      en: A line, a curve and a broken line, overall and in each cluster.
      ja: 全体とクラスタごとに、直線・2 次曲線・折れ線を当てはめます。
  next.predictors:
    en: See what predicts membership…
    ja: 所属を予測する変数を調べる…
    about:
      en: How the odds of each cluster change with variables that took no part in the grouping.
      ja: 分類に使わなかった変数によって、各クラスタへの入りやすさがどう変わるかを調べます。
  nothing_describes: {en: No variable only describes the groups., ja: 説明用の変数がありません。}
  only_one_group: {en: There is only one group., ja: クラスタが 1 つしかありません。}
  next.outliers:
    en: Leave out the outliers and start again
    ja: 外れ値を除いてやり直す
    about:
      en: "{outliers} {outliers:row|rows} will be unassigned. Do this only if they are mistakes, or not of the population."
      ja: "{outliers} 行を分類の対象外にします。入力ミスや対象外のサンプルである場合にお使いください。"
  no_outliers: {en: There are no outliers., ja: 外れ値はありません。}
  nothing_left:
    en: The analysis is complete. The rest is optional.
    ja: 分析は完了しています。ほかの項目は必要に応じてお使いください。
  names: {en: Name the clusters, ja: クラスタの名前}
  predictors: {en: "Which variables might predict membership?", ja: どの変数で所属を予測しますか？}
  which_regression: {en: "Which variable depends on which?", ja: どの変数をどの変数で説明しますか？}
  leave_out_outliers: {en: Leave out the outliers, ja: 外れ値を除く}
  done: {en: Finished, ja: 終了}
  variables_source: {en: "Data or correlations?", ja: データか相関行列か}
  variables_clustered:
    en: The variables are clustered
    ja: 変数クラスタリング完了
    about:
      en: "They form {variable_clusters} {variable_clusters:cluster|clusters}."
      ja: "{variable_clusters} 個のクラスタにまとまりました。"
  next.adjust: {en: Change when the splitting stops…, ja: 分割を止める基準を変える…}
  variable_settings: {en: "When should the splitting stop?", ja: どこで分割を止めますか？}
  regress_alone: {en: Fit the regressions, ja: 回帰の当てはめ}
  verdict: {en: "How far can it be trusted?", ja: 結果はどこまで信頼できるか}
  untested:
    en: No sound model with two or more classes was fitted, so whether there are groups was not tested.
    ja: 2 クラス以上のモデルを推定できていないため、切れ目の有無は確かめられていません。
  still_decreasing:
    en: "The criterion was still decreasing at k = {best_k}, the last sound fit, so there may be more classes. A larger max_k would look further."
    ja: "最後に推定した k = {best_k} でも情報量基準（モデルのよさの指標）は減少中でした。クラスがもっと多い可能性があります。max_k を大きくすると、さらに探せます。"
  no_more_possible:
    en: "The table cannot support a model with more than {best_k} {best_k:class|classes}, so whether there are more is unknown."
    ja: "このデータでは {best_k} クラスより多いモデルを推定できないため、クラスがもっとあるかは分かりません。"
  lowest_elsewhere:
    en: "The criterion is lowest at k = {best_k}, not at the number chosen."
    ja: "基準値が最小になるのは、採用したクラス数ではなく k = {best_k} です。"
  narrow_lead:
    en: "Another number of classes fits almost as well: the criterion differs by only {criterion_lead:.1f}."
    ja: "ほかのクラス数でも同じくらいよく当てはまります（基準値の差は {criterion_lead:.1f}）。"
  criteria_disagree:
    en: "The two criteria for the number of classes disagree: AIC prefers {aic_k}, and BIC {bic_k}. AIC tends to choose more."
    ja: "クラス数を選ぶ 2 つの基準が一致しません（AIC は {aic_k}、BIC は {bic_k}）。AIC は多めに選ぶ傾向があります。"
  not_repeated:
    en: Too few of the random starts reached the best fit, so a better one may exist.
    ja: 最良の解に達した初期値が少なく、さらによい解がある可能性があります。
  doubtful_rows:
    en: "{doubtful_rows} {doubtful_rows:row|rows} ({doubtful_share:.0%}) could well belong to another cluster."
    ja: "{doubtful_rows} 行（{doubtful_share:.0%}）は別のクラスタに属する可能性があります。"
  trait_as_good:
    en: "{traits} sliding {traits:scale|scales}, with no groups, would describe the answers better, so the groups may be slices of a scale."
    ja: "グループに分けず {traits} 個の連続的な尺度で表すほうが回答をよく説明できるため、各グループは尺度を区切っただけのものかもしれません。"
  run_together:
    en: "The evidence speaks for fewer groups: {distinct_groups}, where {clusters} are reported."
    ja: "報告したのは {clusters} クラスタですが、根拠がそろうのは {distinct_groups} クラスタです。"
  more_groups:
    en: "The evidence speaks for more groups: {distinct_groups}, where {clusters} are reported."
    ja: "報告したのは {clusters} クラスタですが、{distinct_groups} クラスタを支持する根拠があります。"
  not_resampled:
    en: The resampling checks were not run, so the stability of the clusters is unknown.
    ja: データを抽出し直す確認を行っていないため、クラスタの安定性は分かりません。
  could_be_chance:
    en: "Chance alone could make {model_k} classes look this much better than one fewer (p = {ratio_p:.2f})."
    ja: "1 つ少ないクラス数に対する {model_k} クラスの改善は、偶然でも起こりえます（p = {ratio_p:.2f}）。"
  some_go_together:
    en: "Some variables go together, most of all '{dependent_first}' and '{dependent_second}', so a few of them alone might show classes."
    ja: "関連のある変数があります（特に「{dependent_first}」と「{dependent_second}」）。変数を絞ると、クラスが見つかるかもしれません。"
  locally_dependent:
    en: "{dependent_pairs} {dependent_pairs:pair|pairs} of variables {dependent_pairs:goes|go} together more than the classes explain, which can add false classes. The worst is '{dependent_first}' with '{dependent_second}': try letting one of them only describe."
    ja: "クラスでは説明できない関連が {dependent_pairs} 組の変数に残っており、見かけのクラスが増える原因になります。最も強い「{dependent_first}」と「{dependent_second}」の一方を、説明用にしてお試しください。"
  slices_of_a_scale:
    en: The classes differ only as low, middle and high on one scale. A single score may describe the rows better than types.
    ja: クラスタの違いは、1 つの尺度の高低にすぎません。類型よりも、合計得点で表すほうが適切かもしれません。
  response_style:
    en: "Two clusters ({style_twins}) rank the items alike, and differ only in how high or how extreme their answers are. Next, if that is a habit of answering, centre each person's ratings (p, on the list of variables)."
    ja: "2 つのクラスタ（{style_twins}）は項目の順位が同じで、回答の高さや極端さだけが違います。回答の癖とお考えでしたら、次は回答者ごとに中心化してください（変数の一覧で p）。"
  some_outliers:
    en: "{outliers} {outliers:row fits|rows fit} no cluster well. None was left out for that; see the list of outliers."
    ja: "どのクラスタにもよく当てはまらない行が {outliers} 行あります。除外はしていません。外れ値の一覧をご確認ください。"
  any_advice:
    en: "Is advice wanted?"
    ja: "助言を使いますか？"
  look_ahead:
    en: "Look ahead with quick trial fits"
    ja: "簡易な当てはめで先に様子を見る"
  advice_followed:
    en: "Was the advice followed?"
    ja: "おすすめどおりですか？"
  follow_advice:
    en: "Take the advised form of the method"
    ja: "おすすめの設定を使う"
  drop_advice:
    en: "Take the method as it stands"
    ja: "手法をそのまま使う"
  groups_ahead:
    en: "Quick trial fits point to about {advised_groups} groups. A mixture, in a form that resists outliers, can follow the size and shape of each."
    ja: "簡易な当てはめでは、クラスタが {advised_groups} 個ほどありそうです。外れ値に強い形の混合分布なら、それぞれの大きさや形をとらえられます。"
  continuum_ahead:
    en: "Quick trial fits find no separate groups, so the aim is useful segments. k-means, with skew evened out, cuts compact ones of similar size."
    ja: "簡易な当てはめでは切れ目が見つからないため、使いやすいセグメントを目指します。ゆがみをならした k-means法なら、大きさのそろったセグメントになります。"
  unusable_ahead:
    en: "Quick trial fits point to about {advised_groups} groups, but not in the number and sizes that you need. k-means, with skew evened out, cuts parts of similar size."
    ja: "簡易な当てはめではクラスタが {advised_groups} 個ほどありそうですが、ご希望の数や大きさに合いません。ゆがみをならした k-means法なら、大きさがそろいます。"
  complete_enough:
    en: "Which form of the mixture?"
    ja: "混合分布の形"
  plain_for_missing:
    en: "The plain form, which needs no missing value filled in: {incomplete_share:.0%} of the rows are incomplete."
    ja: "欠測のある行が {incomplete_share:.0%} あるため、欠測を補わずに済む通常の形を使います。"
  robust_form:
    en: "The robust form, which a few far rows cannot pull about."
    ja: "少数の外れた行に引きずられない、頑健な形を使います。"
  robust_evened:
    en: "The robust form, which a few far rows cannot pull about, with each column's skew evened out."
    ja: "各変数のゆがみをならしたうえで、少数の外れた行に引きずられない頑健な形を使います。"
  ward_evened:
    en: "It recovers compact groups more reliably than the others. Here it does best with skew evened out and any categories as scores, so that is done first."
    ja: "ほかの方法より、まとまったクラスタを確実にとらえます。このデータでは、ゆがみをならし、カテゴリを得点にしてから用いると最もよいため、先にそのように整えます。"
  further:
    en: "Is there room for more classes?"
    ja: "クラス数をさらに増やせますか？"
  lone_rows:
    en: "See that no single row is a cluster"
    ja: "1 行だけのクラスタがないか確かめる"
  shortlist:
    en: "Draw up a shortlist"
    ja: "候補を絞る"
  any_usable:
    en: "Is the best of them usable?"
    ja: "最良の候補は実用的ですか？"
  scores_or_classes:
    en: "Latent classes give no usable segments. What now?"
    ja: "潜在クラスでは実用的なセグメントになりません。どうしますか？"
  segments_by.scores:
    en: "Cut segments by k-means"
    ja: "k-means法でセグメントに分ける"
    about:
      en: "The answers count as scores, and the segments are of similar size."
      ja: "回答を得点として扱い、大きさのそろったセグメントに分けます。"
  segments_by.classes:
    en: "Stay with latent classes"
    ja: "潜在クラスのままにする"
    about:
      en: "Choose among the models that could be fitted."
      ja: "推定できたモデルの中から選びます。"
  classes_unusable:
    en: "The classes that these rows support are too few, or too small to act on."
    ja: "このデータで推定できるクラスは、数が足りないか、小さすぎます。"
  same_method: {en: "Is it of the same method?", ja: 同じ手法による候補ですか？}
  switching:
    en: "No. It is one of the trial fits, so the method changes to the robust Gaussian mixture. Any figure of a criterion above is of the fits that were not taken."
    ja: "いいえ。試しの当てはめの 1 つのため、手法を頑健な正規混合分布に切り替えます。これより前の情報量基準の値は、採用しなかった当てはめのものです。"
  dissolves:
    en: "Do not build on the clusters that mostly fail to come back (number {dissolving})."
    ja: "ただし、クラスタ {dissolving} はほとんど再現しないため、判断の根拠にするのはお控えください。"
  switch: {en: Change to the robust Gaussian mixture, ja: 頑健な正規混合分布に切り替える}
  any_joining:
    en: "Are classes to be joined?"
    ja: "クラスを統合しますか？"
  join_classes:
    en: "Join the classes that are least separated"
    ja: "分離の弱いクラスを統合する"
    about:
      en: "{model_k} classes become {clusters} clusters."
      ja: "{model_k} クラスを {clusters} 個のクラスタにまとめます。"
  any_strays:
    en: "Do any rows stand apart?"
    ja: "孤立した行はありますか？"
  strays:
    en: "{strays} {strays:row stands|rows stand} apart, too few or too scattered to be a cluster. Each is counted with the nearest cluster, and listed as an outlier."
    ja: "孤立した {strays} 行は、少なすぎるか散らばっているため、クラスタとはしていません。最も近いクラスタに含め、外れ値の一覧に載せています。"
  undivided:
    en: "There is one cluster, so there is no division that could repeat."
    ja: "クラスタが 1 つのため、再現性を調べる分け方がありません。"
  forecast:
    en: "In a new sample, {repeats_in_words} rows ({repeats:.0%}) would land in the same group."
    ja: "新しい標本で分析し直すと、{repeats_in_words}（{repeats:.0%}）が同じグループに入る見込みです。"
  cuts:
    en: "However well they repeat, these are cuts through one population, not kinds."
    ja: "再現性にかかわらず、これは 1 つの集団を区切ったもので、別々のタイプではありません。"
  next_more_data:
    en: "Next, add rows or questions, so that groups can be tested for."
    ja: "次は、クラスタの有無を確かめられるよう、行か質問を増やしてください。"
  next_segment:
    en: "Next, if you need parts to act on, divide the rows into segments."
    ja: "施策のための区分が必要でしたら、次はセグメントに分けてください。"
  next_resample:
    en: "Next, run it again with resampling, to see whether it would repeat."
    ja: "次は、再抽出を有効にして実行し、再現性をお確かめください。"
  next_small_cluster:
    en: "Next, read the {smallest_cluster} {smallest_cluster:row|rows} of the smallest cluster one by one: so few cannot be summed up safely."
    ja: "最小のクラスタは {smallest_cluster} 行しかなく、要約には向きません。次は、その行を 1 件ずつご確認ください。"
  next_name:
    en: "Next, name the groups, and see whether they differ in something that you can act on."
    ja: "次は、各グループに名前を付け、施策につながる違いがあるかをお確かめください。"
  next_by_use:
    en: "Next, choose the number by what you will do with them: the data do not decide it."
    ja: "分ける数はデータからは決まりません。次は、使い道に合わせて数をお選びください。"
  next_shortlist:
    en: "Next, compare it with other divisions, and take the one that makes sense to you."
    ja: "次は、ほかの分け方と見比べて、最も納得できる分け方をお選びください。"
  next_more_rows:
    en: "Next, try fewer groups, or collect more rows."
    ja: "次は、分ける数を減らすか、データを増やしてみてください。"
