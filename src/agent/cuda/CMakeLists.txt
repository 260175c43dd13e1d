gpuwhy_agent(cuda dep_nvidia_headers)
