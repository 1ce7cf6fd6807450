## Prints every name that the add-on publishes, with its type and default.
extends SceneTree


func _initialize() -> void:
	print("\n".join(names()))
	quit()


static func typed(info: Dictionary) -> String:
	return "%s: %s" % [info.name, info.class_name if info.type == TYPE_OBJECT else type_string(info.type)]


static func names() -> PackedStringArray:
	var lines := PackedStringArray()
	for type in ClassDB.get_class_list():
		if not type.begins_with("Orbital"):
			continue
		lines.append("%s extends %s" % [type, ClassDB.get_parent_class(type)])
		var accessors := []
		for row in ClassDB.class_get_property_list(type, true):
			if row.usage & PROPERTY_USAGE_STORAGE:
				var default = ClassDB.class_get_property_default_value(type, row.name)
				lines.append("%s.%s = %s" % [type, typed(row), var_to_str(default)])
				accessors += ["set_" + row.name, "get_" + row.name]
		var calls := ClassDB.class_get_method_list(type, true) + ClassDB.class_get_signal_list(type, true)
		for call: Dictionary in calls.filter(func(call): return call.name not in accessors):
			lines.append("%s.%s()" % [type, call.name])
			for i in call.args.size():
				lines.append("%s.%s(%d %s)" % [type, call.name, i, typed(call.args[i])])
		for name in ClassDB.class_get_integer_constant_list(type, true):
			lines.append("%s.%s = %d" % [type, name, ClassDB.class_get_integer_constant(type, name)])
	lines.sort()
	return lines
