unknown: 'There is no example named {name}. Choose one of: {known}.'
about_towns: '36 towns (simulated): few rows, so hierarchical clustering'
about_customers: '600 customers (simulated): a Gaussian mixture'
about_parcels: '400 parcels (simulated): k-means'
about_survey: '900 questionnaires (simulated): latent class analysis'
about_small_survey: '90 questionnaires (simulated): too many parameters, and the repair'
about_members: '500 gym members (simulated): numbers and categories together'
about_scores: '400 test results (simulated): no distinct groups'
columns_towns: Name; Mean age; Farm workers [%]; Commute [min]; Rent index
town: Town
columns_customers: Customer ID; Visits per month; Spend per visit; Discounted items [%]; Online orders [%]
columns_parcels: Length [cm]; Width [cm]; Mass [kg]
columns_survey: Respondent ID; I compare prices; I wait for sales; I try new products; I follow trends; I buy local; I avoid
  packaging
columns_small_survey: I compare prices; I wait for sales; I try new products; I follow trends; I use coupons; I pay for
  brands
columns_members: Age; Stay [min]; Visits per month; Usual time; Takes classes; Uses the pool
columns_scores: Reading; Writing; Arithmetic
agreement: Strongly disagree; Disagree; Neutral; Agree; Strongly agree
times: Morning; Afternoon; Evening
yes_no: Yes; No
