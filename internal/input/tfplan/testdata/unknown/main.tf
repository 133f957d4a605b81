resource "terraform_data" "later" { input = "x" }

locals { later = tostring(terraform_data.later.output) }

resource "google_compute_reservation" "suffixed" {
  for_each                      = { a = "n2-standard-4", b = "n2-standard-8" }
  name                          = "${each.key}-${local.later}"
  zone                          = "us-central1-a"
  specific_reservation_required = true
  specific_reservation {
    count = 4
    instance_properties {
      machine_type = each.value
    }
  }
}

resource "google_compute_reservation" "templated" {
  name = "templated"
  zone = "us-central1-a"
  specific_reservation {
    count                    = 1
    source_instance_template = "projects/ml-prod/global/instanceTemplates/gpu"
  }
}

resource "google_container_node_pool" "follows" {
  for_each   = toset(["a", "b"])
  name       = each.key
  cluster    = "elsewhere"
  node_count = 1
  node_config {
    machine_type = "n2-standard-4"
    reservation_affinity {
      consume_reservation_type = "SPECIFIC_RESERVATION"
      key                      = "compute.googleapis.com/reservation-name"
      values                   = [google_compute_reservation.suffixed[each.key].name]
    }
  }
}

resource "google_container_node_pool" "late" {
  name_prefix    = "late-"
  cluster        = "elsewhere"
  node_locations = [local.later]
  node_count     = length(local.later)
  node_config {
    machine_type    = local.later
    local_ssd_count = length(local.later)
    dynamic "guest_accelerator" {
      for_each = split(",", local.later)
      content {
        type  = guest_accelerator.value
        count = 1
      }
    }
    reservation_affinity {
      consume_reservation_type = "SPECIFIC_RESERVATION"
      key                      = "compute.googleapis.com/reservation-name"
      values                   = [local.later]
    }
  }
}

resource "google_container_node_pool" "regional" {
  name     = "regional"
  cluster  = "train"
  location = "us-central1"
}
