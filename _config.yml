title: Reading Residuals
author: the Reading Residuals authors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [".*", _build, build, node_modules, assignments, docs, tests, tools]

repository:
  # The address of your copy on GitHub or GitLab. Left empty, it is taken from the
  # GitHub environment or the git remote; with neither, no Binder button is shown.
  url: ""
  branch: main

launch_buttons:
  notebook_interface: jupyterlab
  binderhub_url: https://mybinder.org
  colab_url: https://colab.research.google.com

execute:
  # "cache" would serve stale output after a change to the data or the helpers.
  execute_notebooks: force
  run_in_temp: true
  stderr_output: error
  timeout: 120

parse:
  myst_enable_extensions: [dollarmath, substitution]

html:
  extra_footer: Text under CC BY 4.0, code under the MIT licence. Each data set has its own licence.

sphinx:
  recursive_update: true
  extra_extensions: [sphinx-mathjax-offline, sphinx.ext.autodoc]
  local_extensions:
    tools.site: .
  config:
    language: en
    myst_heading_anchors: 2
    html_static_path: [chapters/_static]
    html_theme_options:
      navbar_persistent: []
      article_header_start: [toggle-primary-sidebar, running-head]
      back_to_top_button: false
      use_fullscreen_button: false
    html_scaled_image_link: false
    mathjax3_config:
      options:
        menuOptions:
          settings: {inTabOrder: false}
    # An example is copied without its prompts and results. Results have no button.
    copybutton_prompt_text: '>>> |\.\.\. '
    copybutton_prompt_is_regexp: true
    copybutton_selector: "div:not(.output, details .highlight-text) > div.highlight pre"
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    autodoc_typehints: none
    default_role: code
