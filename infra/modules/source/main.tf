# The zip that the functions are built from.

terraform {
  required_version = ">= 1.9"

  required_providers {
    archive = {
      source  = "hashicorp/archive"
      version = "~> 2.8"
    }
  }
}

variable "output_path" {
  description = "Where to write the zip."
  type        = string
}

locals {
  repository = "${path.module}/../../.."

  # An allow-list, so that nothing else that lies in a clone is uploaded. A file that the code embeds needs a pattern here.
  # The functions link nothing of the command line, so a change to that deploys nothing.
  patterns = ["go.mod", "go.sum", "function.go", "audit/**/*.go", "internal/**/*.go", "sinks/**/*.go"]

  files = toset([
    for name in flatten([for pattern in local.patterns : tolist(fileset(local.repository, pattern))]) : name
    if !can(regex("_test[.]go$|/testdata/|/[._]|^internal/(cli|testing)/", name))
  ])
}

data "archive_file" "source" {
  type        = "zip"
  output_path = var.output_path

  dynamic "source" {
    for_each = local.files
    content {
      filename = source.key
      content  = file("${local.repository}/${source.key}")
    }
  }
}

output "path" {
  description = "Where the zip is."
  value       = data.archive_file.source.output_path
}

output "sha256" {
  description = "The zip's hash, which depends only on the files' names and contents."
  value       = data.archive_file.source.output_sha256
}
