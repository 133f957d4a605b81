variable "name" {}
variable "gpus" {}
variable "cluster" {}
variable "reservation" {}
variable "cpu_platform" { default = null }

resource "google_container_node_pool" "this" {
  name    = var.name
  cluster = var.cluster
  autoscaling {
    min_node_count = 2
    max_node_count = 2
  }
  management {
    auto_upgrade = false
  }
  node_config {
    machine_type     = "n1-standard-8"
    min_cpu_platform = var.cpu_platform
    disk_size_gb     = 200
    labels           = { team_name = "vision" }
    dynamic "guest_accelerator" {
      for_each = var.gpus > 0 ? [var.gpus] : []
      content {
        type  = "nvidia-tesla-t4"
        count = guest_accelerator.value
      }
    }
    reservation_affinity {
      consume_reservation_type = "SPECIFIC_RESERVATION"
      key                      = "compute.googleapis.com/reservation-name"
      values                   = [var.reservation]
    }
  }
}
