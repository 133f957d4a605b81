# Copied beside each configuration while it runs. Every endpoint is the stand-in in regenerate.py.
variable "project" { default = "ml-prod" }

provider "google" {
  project                          = var.project
  zone                             = "us-central1-a"
  access_token                     = "dummy"
  compute_custom_endpoint          = "http://127.0.0.1:8642/compute/v1/"
  container_custom_endpoint        = "http://127.0.0.1:8642/v1/"
  gkeonprem_custom_endpoint        = "http://127.0.0.1:8642/onprem/v1/"
  resource_manager_custom_endpoint = "http://127.0.0.1:8642/v1/"
  cloud_billing_custom_endpoint    = "http://127.0.0.1:8642/v1/"
}
