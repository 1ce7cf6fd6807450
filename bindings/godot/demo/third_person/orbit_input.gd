extends OrbitalDynamicOrbit


func _process(delta: float) -> void:
	var stick := Input.get_vector("look_right", "look_left", "look_up", "look_down")
	turn(stick.x * 2.5 * delta, stick.y * 1.5 * delta)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask:
		turn(-event.screen_relative.x * 0.005, event.screen_relative.y * 0.005)
	elif event is InputEventMouseButton and event.pressed:
		dolly({MOUSE_BUTTON_WHEEL_UP: -0.5, MOUSE_BUTTON_WHEEL_DOWN: 0.5}.get(event.button_index, 0.0))
