type_continuous: "continuous"
type_ordinal: "ordinal"
type_nominal: "nominal"
type_id: "ID"
type_unused: "unused"
role_define: "defines the groups"
role_describe: "only describes the groups"
role_label: "labels the rows"
role_weight: "weights the rows"
role_none: "not used"
measurement: "Numbers that measure an amount."
count: "The name suggests a count, an age or another amount."
digits: "Whole numbers from {low} to {high}, like a rating scale."
words: "Answers on a scale from \"{low}\" to \"{high}\"."
bands: "Bands from \"{low}\" to \"{high}\"."
binary: "Two different values."
tick_box: "A box that is either ticked or left blank."
categories: "{levels} categories with no known order."
codes: "{levels} numbers that look like codes for categories."
labelled: "{levels} codes with value labels."
declared: "The data themselves declare this type."
many_levels: "{levels} categories are too many to define groups."
mostly_missing: "{share:.0%} of the cells are missing, too many to define groups."
paradata: "The survey tool's record of the session, not an answer."
named_weight: "The name suggests sampling weights."
year: "Calendar years, which say when, not what kind."
date: "Dates or times."
row_number: "Consecutive numbers that count the rows or the cases."
named_id: "Its name or its leading zeros suggest an ID or a code, and the values have many forms."
all_different: "The values differ from row to row, like an ID."
names: "Text that differs from row to row, like a name."
free_text: "Free text."
constant: "Every value is \"{value}\", which cannot tell groups apart."
empty: "The column has no values."
chosen: "You chose this type."
infinite: "{name}: {cells} infinite {cells:value counts|values count} as missing."
words_among_numbers: "{name}: {cells} {cells:cell that is not a number counts|cells that are not numbers count} as missing ({examples})."
off_scale: '{name}: answers with no place on the scale count as missing ({examples}). Make the variable nominal to keep
  them.'
left_out_no_answer: "no usable answer"
left_out_total_row: "a total or summary of other rows"
left_out_zero_weight: "its weight is zero"
left_out_no_weight: "its weight is missing"
left_out_outlier: "an outlier"
left_out_user: "left out by choice"
edit_role_define: 'Defining the groups: {variable}.'
edit_role_describe: 'Only describing the groups: {variable}.'
edit_role_label: "{variable} labels the rows."
edit_role_weight: "{variable} weights the rows."
edit_role_none: 'Not used: {variable}.'
edit_weights_frequency: "Each row counts as many times as {variable} says."
edit_weights_sampling: "{variable} is used as sampling weights."
unknown: "There is no column named \"{name}\". The columns are: {names}."
unknown_close: "There is no column named \"{name}\". Did you mean {close}?"
unknown_type: "\"{type}\" is not a type. Choose one of: {types}."
unknown_role: "\"{role}\" is not a role. Choose one of: {roles}."
unknown_row: "There is no row {row}. Choose one from 1 to {rows}."
unknown_level: "{name} has no level \"{level}\". Its levels are: {levels}."
same_level: "The level \"{level}\" of {name} cannot be merged with itself. Choose two different levels."
wrong_type: "The values of {name} do not allow the type {type}. Choose one of: {types}."
cannot_analyse: "{name} cannot be analysed. {reason} Choose other variables."
weights_not_numbers: "{name} cannot weight the rows, because it holds text ({examples}). Correct those cells or choose a column of numbers."
weights_negative: "{name} cannot weight the rows, because it is negative in data row {row}. Correct it or choose another column."
weights_zero: "{name} cannot weight the rows, because none of its values is above zero. Choose another column."
weights_fractional: "{name} has fractions, so it cannot be frequencies. Use it as sampling weights."
log_not_continuous: "Only a continuous variable has a logarithm. Make {name} continuous first."
log_negative: "{name} has negative values, such as {value}, which have no logarithm. Leave it as it is, or count them as missing."
not_dummy: "{name} is not a dummy column. It may hold only 0 and 1, or yes and no."
dummies_overlap: "{names} cannot be combined. Choose two or more columns of which no row has more than one set."
name_taken: "\"{name}\" cannot name the new variable. Choose a name that no column has."
absent: "{file} lacks columns that the analysis used: {names}. Add them under the same names."
as_logged: As the log records.
unseen: '{name} has answers that the model never saw, which count as missing: {levels}.'
other_unit: '{name} is in {found} in this file, but was in {trained} when the clusters were made. Convert it to {trained}.'
far_in: '{name} ({cells} {cells:row|rows})'
far_values: 'Some values lie far outside those that the clusters were made from, so the clusters of those rows are unreliable:
  {places}. Check the units and the codes for missing values.'
clock: A time of day.
made_from: Made from {names}.
replaced: A variable made from it takes its place.
demographic: It says who people are, so it describes the groups.
binned: "Its values are bands of {sources}."
ranked: "Its values are the ranks of {sources}."
summed: It is a total or score of {sources}.
other_family: "The groups are defined by {family}, and it is not among them."
conditional: Only some were asked it ({share:.0%}).
aside_demographic: 'These say who people are, and only describe the groups: {names}.'
aside_computed: "These are totals, scores or margins of error of other columns, and only describe: {names}."
aside_other_family: "The groups are based on other columns, so these only describe: {names}."
aside_conditional: 'Only some people were asked these, so they only describe: {names}.'
aside_record: "These say when, where or which, not what kind, and only describe: {names}."
aside_unfit: 'These have too many categories or gaps, and only describe: {names}.'
aside_unused: "Not used, being IDs, dates, free text, constant or empty: {names}."
only_asked: The questions that define the groups were put only to those who answered {answers} to "{gate}".
left_out_not_asked: was not asked the questions
left_out_straight: gave one answer to every item
left_out_hidden: hidden in the sheet
left_out_where: does not meet the condition
left_out_no_case: "has no ID, or lies outside the period that was used"
edit_set_type: The type of {variable} was set to {type}.
edit_missing_codes: 'In {variable}, these values count as missing: {values}.'
edit_take_log: 'The groups were formed on the logarithm of {count} skewed {count:variable|variables}: {variable}.'
edit_combine_dummies: The dummy columns {variable} were combined into {name}.
edit_leave_out_rows: '{rows} {rows:row was|rows were} left out of the fit ({reason}).'
edit_merge_levels: In {variable}, the level "{level}" was merged with "{into}".
edit_merges: 'In {variable}, these answers were pooled: {levels}.'
edit_keep_rows: "Only the rows with {condition} were kept."
edit_rename: '{variable} was renamed {name}.'
edit_label_levels: The codes of {variable} were given labels.
edit_split_list: The answers listed in {variable} were split into yes-or-no items.
edit_divide: '{count} {count:variable was|variables were} divided by {by}: {variable}.'
edit_shares: '{variable} were turned into shares of their sum.'
edit_days_since: '{variable} was turned into a number of days.'
edit_centre: Each person's own mean was taken from their ratings of {variable}.
edit_components: Principal component scores were made from {variable}.
edit_factors: "Factor scores (maximum likelihood, varimax with Kaiser's normalisation) were made from {variable}."
edit_reverse: 'Reversed: {variable}.'
edit_band: '{variable} was cut into bands at {edges}.'
edit_transpose: The table was turned, so that each column became a case.
edit_spread: Each {key} is one row, with the {values} of each {names} as a column.
edit_spread_period: Each {key} is one row, with the {values} of each {names} as a column, for {period} {at}.
edit_one_period: 'Each {key} is one row: that of {period} {at}.'
edit_summarise_undated: "The receipts were summed to one row for each {key}: how often they bought, and the total of {amount}."
edit_summarise: "The receipts were summed to one row for each {key}: how recently and how often they bought, and the total of {amount}."
not_reshaped: 'Each case seems to have several rows, which were kept apart since you named their columns. Otherwise:
  {remedy}'
ambiguous_date: In {name}, dates such as {example} could have either the day or the month first. Save them as year-month-day.
not_dates: '{name} cannot be read as a date. Write it as 2026-03-31.'
not_numbers: '{name} holds neither numbers nor ratings. Choose other variables.'
too_few_chosen: This needs at least {count} different variables. Choose more.
too_many_options: '{name} can be split into 1 to {limit} options. Name fewer, and a separator.'
too_many_scored: Scores can be made from up to {limit} variables. Choose fewer.
bad_count: These variables allow at most {most} such scores. Ask for fewer, or choose more variables.
bad_edges: Give 1 to {limit} numbers at which the bands start, such as 20, 40, 60.
same_labels: Two levels of {name} would have the same label, or none. Give each its own.
bad_condition: '"{text}" is not a condition. Write NAME=VALUE, or use !=, < or >.'
no_order: '{name} cannot be compared with "{value}". Use a number, a date or a point of its scale, or compare with =
  or !=.'
none_kept: 'No row would be left with {variable} {sign} {values}. Its values include: {examples}.'
nothing_to_divide: No continuous variable defines the groups, so there is nothing to divide. Set the type of the counts
  to continuous.
no_cases: No row names a case. Check the column that holds the IDs.
reshaped_twice: The table already has one row for each case. Go back to before it was reshaped.
spread_too_large: One row for each case would give {rows} rows of {columns} columns, where the limits are {limit} columns
  and {cells} cells. Keep fewer rows first, with --where.
edit_per: The counts were divided by {by}.
edit_raw_factors: "Factor scores (maximum likelihood, an approximate varimax without Kaiser's normalisation) were made from {variable}."
personal: "It seems to name people, so it is kept out of the report."
aside_personal: "These seem to name people, and were not used: {names}."
condition: "{variable} {sign} {values}"
unmet: "does not meet the condition {condition}"
filtered_out: "The condition {condition} left out {rows} {rows:row|rows}."
none_placed: "None of the {rows} rows of {file} can be put into a cluster."
lift_hint: "If that condition should not hold for this file, lift it: --lift \"{name}\" (in Python, lift=[\"{name}\"])."
none_answered: "{rows} {rows:row has|rows have} no usable answer. Check that the columns hold what they held when the clusters were made."
no_such_filter: "The analysis has no condition on \"{name}\" to lift. Its conditions are on: {names}."
filter_unchecked: "The file has no column {name}, so the condition on it was not applied."
other_period: "The clusters describe what customers bought in {days} days, from {old_first} to {old_last}. This file runs from {new_first} to {new_last}, and the stored receipts cannot make up the rest of so long a period, so its totals would not compare. Give a file with {days} days of receipts or, for the same customers, every receipt since {old_last}. Otherwise run the analysis again on this one."
period_undated: "The clusters describe purchases from {old_first} to {old_last}, and no receipt in this file has a date that can be read. Write the dates as 2026-03-31."
period_filled: "The file runs from {new_first} to {new_last}, but the clusters describe {days} days of purchases. So each customer's stored receipts were added, to cover {window_first} to {window_last}."
period_trimmed: "The file runs from {new_first} to {new_last}, but the clusters describe {days} days of purchases. So only those from {window_first} to {window_last} were counted, and a customer with none in that time has no cluster."
other_purchases: "The customers who are in both tables made {before} purchases when the clusters were made, and make {now} in this file, so it seems to cover a period of another length. The receipts have no dates to correct that by. Give a file that covers as long a period, or run the analysis again on this one."
period_unknown: "The period of the receipts that the clusters were made from is unknown. These clusters are right only if this file covers as long a period."
left_out_copy: "a copy of an earlier row"
abundance: "One of many counts or amounts that are often 0, like the abundance of a species."
ranking: "One item of a ranking: each row gives each rank once."
share: "One of the shares that add up to a whole in each row."
declared_order: "The data themselves declare an order."
battery: "The same scale as the ratings beside it."
cases: "The name suggests a count of cases or a weight."
key: "{levels} codes that recur, for places, products or people."
years: "Calendar years, which say when, not what kind."
serial: "Whole numbers that are spread like serial numbers, not like measurements."
copy: "It repeats {sources}, on another scale or with other labels."
error: "The name suggests a standard error or a bound, which says how sure another column is."
outcome: "The name suggests an outcome, a rank or an overall result, on which the groups can be compared."
follow_up: "The name suggests the time to an outcome."
given_label: "The name suggests groups that are already given."
group_codes: "The measurements differ between its numbers, but not in their order, so they are codes for given groups."
design: "Each of its values has exactly as many rows, as in a planned study."
place: "A latitude or longitude, which says where, not what kind."
aside_outcome: "These seem to be outcomes or given labels, and only describe: {names}."
aside_copy: "These repeat other columns, or are their bands or ranks, and only describe: {names}."
aside_fieldwork: "These are records of the survey itself, and only describe: {names}."
family_ratings: "the {count} ratings, {first} to {last}"
family_items: "the {count} items, {first} to {last}"
family_rankings: "the ranking of {count} items, {first} to {last}"
family_abundances: "the {count} abundances, {first} to {last}"
family_shares: "the {count} shares, {first} to {last}"
family_amounts: "the {count} amounts, such as {first} and {middle}"
family_categories: "the {count} categorical columns, {first} to {last}"
family_mixed: "{count} columns of several kinds, such as {first} and {middle}"
family_all: "all {count} together"
family_choice: "By {family}"
family_first: "It is the fullest set of like columns."
family_given: "This is what the settings ask for."
family_taken: "The groups are defined by {family}. The table has other columns to group by: {ways}."
family_way: "{family} (--set family={number})"
no_such_family: "This table has no family {number}. Leave the setting out, or number one of these from 1: {families}."
edit_past_midnight: "{variable} was turned into hours that count on past midnight, so that 1:30 is 25.5."
edit_repeated: "The table was reshaped to one row for each {key}, with a column for each {occasion} and measure ({measures})."
edit_means: "Each {key} is one row, with its mean of {measures}."
small_counts: "Small numbers from 0 whose range differs from column to column, so probably counts."
family_counts: "the {count} counts, {first} to {last}"
summary: "Worked out from the receipts."
scored: "It is named as a total or score, and the other columns nearly fix its value."
when: "A month, day or hour, which says when, not what kind."
ranks: "One of several columns that each put the rows in order."
family_ranks: "the {count} ranks, {first} to {last}"
same_throughout: "It is the same on every occasion, and the groups are defined by what was measured each time."
background: "It stands among the columns that say who people are, so it describes the groups."
case_key: "It tells the cases apart."
other_occasions: "Some cases were measured at {name} {found}, and not on all the occasions that the clusters were made from ({known}). Give each of those rows the occasion that it stands for, or leave them out."
