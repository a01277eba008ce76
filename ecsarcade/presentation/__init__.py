"""What is only seen or heard: looks, scenery, the camera, effects and sound."""
