# Writes the data sets that come from R's packages. Run from the project's root.
write_table <- function(table, name) {
  write.csv(table, file.path("data", paste0(name, ".csv")), row.names = FALSE, quote = FALSE)
}

write_table(boot::nodal, "nodal")
write_table(datasets::iris, "iris")
write_table(datasets::warpbreaks, "warpbreaks")
write_table(palmerpenguins::penguins, "penguins")

# 35 of each species' 50 flowers are for training.
set.seed(1)
rows <- seq_len(nrow(iris))
train <- unlist(lapply(split(rows, iris$Species), sample, size = 35))
write_table(data.frame(part = ifelse(rows %in% train, "train", "test")), "iris_split")
