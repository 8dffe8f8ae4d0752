"""Pages that only the organiser's link opens."""
