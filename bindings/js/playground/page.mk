# Part of package.mk. Builds the playground into build/page, a folder that any host can serve.
page := build/page
page_sources := $(shell find playground -name '*.ts' -o -name '*.tsx' -o -name '*.css')
playground_callers := ../playground/film/record ../playground/film/scenery triangles \
    $(patsubst %.ts,../%,$(wildcard playground/engine/*.ts))
playground_library := $(shot_library) build/wasm/playground.o build/wasm/turntable_fit.o
draco := node_modules/three/examples/jsm/libs/draco/gltf

.PHONY: page
page: $(page)/index.html

$(page)/index.html: playground/index.html playground/bundle.js playground/generated/module.ts \
    $(page_sources) dist/index.js LICENSE-third-party $(wildcard $(root)/examples/shots/*.json)
	rm -rf $(page)
	node playground/bundle.js $(page)
	mkdir $(page)/draco
	cp $(draco)/draco_decoder.wasm $(draco)/draco_wasm_wrapper.js $(page)/draco
	cp $< $@

playground/generated/module.ts: build/wasm/playground.wasm embed.js
	mkdir -p $(@D)
	node embed.js $< >$@

build/wasm/playground.o: c/playground.c build/wasm/jansson_config.h
	$(call compile,$(private_includes) -Wall -Wextra)
build/wasm/turntable_fit.o: $(root)/cli/model/turntable_fit.c
	$(call compile,)
