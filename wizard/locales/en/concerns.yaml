total_rows: "{rows} {rows:row looks like a total or summary|rows look like totals or summaries} of other rows ({labels}), and would form a cluster for that reason alone. Leave {rows:it|them} out of the fit?"
missing_code: "{name} runs from {low} to {high}, except for {cells} {cells:cell|cells} holding {codes}. Such codes usually mean \"no answer\". Count them as missing?"
missing_codes: "In {columns} columns ({names}), {cells} cells hold {codes}, apart from all other values. Such codes usually mean \"no answer\". Count them as missing?"
weights_frequency: "{name} ({low} to {high}, {total} in all) seems to say how many cases each row stands for. Count each row that many times, instead of clustering on it?"
weights_sampling: "{name} ({low} to {high}, {total} in all) looks like sampling weights. Weight the rows by it, instead of clustering on it?"
weights_doubtful: "{name} ({low} to {high}, {total} in all) is named like a weight or a count of cases, but its values do not show that it is one. Does it say how much each row should count?"
dummies: "No row has more than one of {names} set, so they look like one question split into dummy columns. Left apart, they would create false groups. Combine them into {name}?"
dummy_sets: "{sets} sets of columns each look like one question split into dummy columns ({names}). Left apart, they would create false groups. Combine each set into one variable?"
skew_extreme: "{name} is very skewed: half its values are at most {median}, yet the largest is {largest}. The few large ones would decide the clusters. Use its logarithm, which compares ratios?"
skews_extreme: "{columns} variables are very skewed ({names}). In {name}, half the values are at most {median}, yet the largest is {largest}. The few large ones would decide the clusters. Use logarithms, which compare ratios?"
skew_mild: "{name} is skewed: half its values are at most {median}, and the largest is {largest}. It can be used as it is. Use its logarithm instead?"
skews_mild: "{columns} variables are skewed ({names}). In {name}, half the values are at most {median}, and the largest is {largest}. They can be used as they are. Use logarithms instead?"
slips: "{rows} {rows:row has a value|rows have values} so far from all others that {rows:it looks|they look} mistyped. In row {label}, {name} is {value}, where the median is {median}. This would hide every other difference. Leave {rows:the row|these rows} out of the fit?"
outliers: "{rows} {rows:row lies|rows lie} far from the rest. In row {label}, {name} is {value}, where the median is {median}. Unusual rows may be real, so keep them unless you know they are errors. Leave {rows:it|them} out of the fit?"
wide: "There are more variables ({variables}) than rows ({rows}). Topics measured by many similar variables will dominate the clusters, so consider choosing fewer."
as_logged: 'As the log records: {edits}'
hidden_columns: The sheet hides {names}. Let hidden columns only describe the groups?
hidden_rows: "The sheet hides {rows} {rows:row|rows} of the table ({rows:row|rows} {labels}), perhaps by a filter. Leave {rows:it|them} out of the fit?"
per_head: '{columns} counts mostly measure size, so the groups would only be large against small. Divide them by {by}?
  For {label}, {name} of {value} becomes {ratio} in "{made}".'
shares: "{columns} counts rise and fall together, so the groups may only be large against small. If they are in one unit, use their shares of the sum? For {label}, {name} of {value} becomes {ratio} in \"{made}\"."
straight: '{rows} {rows:row gives|rows give} the same answer to all {items} items ({labels}), and may not have read them.
  Leave {rows:it|them} out of the fit?'
copies: "{rows} {rows:row is an exact copy of an earlier one|rows are exact copies of earlier ones} ({labels}), more than chance would give. Copies make groups look surer than they are. Leave {rows:it|them} out of the fit?"
midnight: "{name} seems to be a time of day that runs past midnight, so 23:50 and 0:10 would lie far apart. Count the hours on from 24?"
