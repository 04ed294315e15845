cover: "{rows} in {k} clusters"
source: Cluster analysis of {name}
clusters: The clusters and their sizes
sizes: The largest cluster has {largest}, and the smallest {smallest}.
same_size: "The clusters are of one size: {size} each."
shades: ▲ well above the total, △ above, ▽ below, ▼ well below. A percentage is of those who answered.
weighted: The figures are weighted.
most_compared: These are the {shown} of {all} variables that differ most.
cluster: "Cluster {number}: {name}"
bar_mean: "mean {value} (all: {all})"
bar_median: "median {value} (all: {all})"
bar_above: "above {value}: {share:.0%} (all: {all:.0%})"
bar_level: "{level}: {share:.0%} (all: {all:.0%})"
"yes": "Yes"
plain: "“{name}”, {figures}."
axis: Standard deviations from the average
keep_in_mind: Keep in mind
next: Recommendation
next_solid: Plan with these clusters, and test on a small scale whether they respond differently.
next_tentative: Use the clusters as a working picture, and confirm them on new data before a large commitment.
next_weak: Base no decision on these clusters alone. Try fewer of them, or collect more data.
small: "With fewer than {fewest} members, these are too small to sum up safely: {clusters}."
distinct: Gaps lie between the clusters, so the borders come from the data.
overlapping: Some clusters shade into each other, so those near a border could belong to either.
continuum: The borders are cuts through one population, so those just on either side of one are much alike.
slices: The answers fit a sliding scale at least as well, so the clusters may be bands of that scale and not separate kinds.
untested: Whether there really are separate groups could not be tested.
dissolves: "Do not build on these, which mostly fail to come back: {clusters}."
stability: How well each cluster comes back
stability_explained: The analysis was repeated on {resamples} random redraws of the data. A bar is the cluster's average overlap with its closest match in them; 100% is the very same members.
hit_rate: "{count} questions put {rate:.0%} in the same cluster as the full analysis does."
ask: Ask for
collect: Collect
then: Then
use_tool: Enter the answers in the Excel typing tool. It gives the cluster, and how sure that is.
all_variables: New cases are classified from the same {count} {count:variable|variables}.
use_predict: Put them in a file laid out like the original. The predict command of cluster-wizard gives each row its cluster.

template_unused: A template is only for the deck. Leave it out, or export to pptx.
template_unreadable: "The template \"{path}\" cannot be read: {reason}. Check its path."
template_not_powerpoint: "\"{path}\" is not a PowerPoint file that can be used as a template. Open it in PowerPoint, and save it as .pptx or .potx without a password."
template_no_layout: "The template \"{path}\" has no layout with a title at the top and room under it. In PowerPoint, add a layout such as \"Title and Content\" under View > Slide Master."
