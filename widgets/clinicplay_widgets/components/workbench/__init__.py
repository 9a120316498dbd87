"""The widgets that work on one Clinic position: they change it, route people through it, and plan its round."""
