variable "cluster" {}
variable "reservation" {}
variable "gpus" {}

module "pool" {
  source      = "../pool"
  for_each    = var.gpus
  name        = each.key
  gpus        = each.value
  cluster     = var.cluster
  reservation = var.reservation
}
