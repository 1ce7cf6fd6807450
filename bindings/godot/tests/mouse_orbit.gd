extends OrbitalDynamicOrbit

func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		turn(-event.screen_relative.x * 0.005, event.screen_relative.y * 0.005)
