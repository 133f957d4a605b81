variable "changed" { default = false }

variable "secret_machine" {
  default   = "n2-hush-8"
  sensitive = true
}

data "google_project" "this" {}

resource "google_compute_reservation" "t4" {
  name                          = "t4"
  zone                          = "us-central1-a"
  specific_reservation_required = true
  specific_reservation {
    count = var.changed ? 2 : 4
    instance_properties {
      machine_type = "n1-standard-8"
      guest_accelerators {
        accelerator_type  = "nvidia-tesla-t4"
        accelerator_count = 1
      }
    }
  }
}

resource "google_compute_reservation" "spare" {
  count = var.changed ? 2 : 3
  name  = count.index == 0 && var.changed ? "renamed" : "spare-${count.index}"
  zone  = "us-central1-a"
  share_settings {
    share_type = "SPECIFIC_PROJECTS"
    project_map {
      id         = "ml-dev"
      project_id = "ml-dev"
    }
  }
  specific_reservation {
    count = 1
    instance_properties {
      machine_type = var.changed ? "n2-standard-8" : "n2-standard-4"
      local_ssds {
        disk_size_gb = 375
        interface    = "NVME"
      }
    }
  }
}

resource "google_container_cluster" "train" {
  name                     = "train"
  location                 = "us-central1"
  node_locations           = ["us-central1-a"]
  initial_node_count       = 1
  remove_default_node_pool = true
}

resource "google_container_cluster" "inline" {
  name = "inline"
  node_pool {
    name       = "ssd"
    node_count = 1
    node_config {
      machine_type    = "n1-standard-8"
      local_ssd_count = 2
      guest_accelerator {
        type  = "nvidia-tesla-t4"
        count = 1
      }
      reservation_affinity {
        consume_reservation_type = "SPECIFIC_RESERVATION"
        key                      = "compute.googleapis.com/reservation-name"
        values                   = ["t4"]
      }
    }
  }
}

resource "google_container_cluster" "plain" {
  name               = "plain"
  location           = "us-central1-b"
  node_locations     = ["us-central1-c"]
  initial_node_count = 2
  node_config {
    machine_type = var.secret_machine
  }
}

module "team" {
  source      = "./modules/team"
  cluster     = google_container_cluster.train.id
  reservation = google_compute_reservation.t4.name
  gpus        = var.changed ? { good = 1 } : { good = 1, bare = 0 }
}
