# Rscript peers.R TASK FILE [NUMBER...] prints [seconds, value].
words <- commandArgs(trailingOnly = TRUE)
data <- read.csv(words[2])
numbers <- as.integer(words[-(1:2)])
suppressMessages(library(if (words[1] == "polca") "poLCA" else "mclust", character.only = TRUE))
set.seed(0)

tasks <- list(
  polca = function() {
    items <- as.formula(paste0("cbind(", paste(names(data), collapse = ","), ") ~ 1"))
    poLCA(items, data, nclass = numbers[1], nrep = numbers[2], na.rm = FALSE, calc.se = FALSE, verbose = FALSE)$llik
  },
  search = function() {
    models <- c("EII", "VII", "EEI", "VVI", "EEE", "VVV")
    max(mclustBIC(data, G = 1:9, modelNames = models, verbose = FALSE), na.rm = TRUE)
  },
  ratio_test = function() {
    mclustBootstrapLRT(data, modelName = "VVV", nboot = numbers[1], maxG = 1, verbose = FALSE)$obs[1]
  }
)
seconds <- system.time(value <- tasks[[words[1]]]())[["elapsed"]]
cat(sprintf("\n[%.4f, %.6f]\n", seconds, value))
